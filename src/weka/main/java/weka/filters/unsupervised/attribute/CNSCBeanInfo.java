package weka.filters.unsupervised.attribute;

import cnsc.internal.form.SchemeBeanInfo;

/** The properties of {@link CNSC}. Java finds this class by its name. */
public final class CNSCBeanInfo extends SchemeBeanInfo {
  public CNSCBeanInfo() {
    super(CNSC.class);
  }
}
