package cnsc.internal.weka;

import cnsc.internal.form.SchemeBeanInfo;

/**
 * The properties that subclasses inherit from {@link SketchFilter}. Java finds this class by its
 * name.
 */
public final class SketchFilterBeanInfo extends SchemeBeanInfo {
  public SketchFilterBeanInfo() {
    super(SketchFilter.class);
  }
}
