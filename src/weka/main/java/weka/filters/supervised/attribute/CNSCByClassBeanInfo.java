package weka.filters.supervised.attribute;

import cnsc.internal.form.SchemeBeanInfo;

/** The properties of {@link CNSCByClass}. Java finds this class by its name. */
public final class CNSCByClassBeanInfo extends SchemeBeanInfo {
  public CNSCByClassBeanInfo() {
    super(CNSCByClass.class);
  }
}
