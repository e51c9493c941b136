package weka.filters.unsupervised.attribute;

import cnsc.internal.weka.DefaultMethodsBeanInfo;

/** The properties of {@link CNSC}. Java finds this class by its name. */
public final class CNSCBeanInfo extends DefaultMethodsBeanInfo {
  public CNSCBeanInfo() {
    super(CNSC.class);
  }
}
