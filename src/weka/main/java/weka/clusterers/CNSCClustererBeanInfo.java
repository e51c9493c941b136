package weka.clusterers;

import cnsc.internal.weka.DefaultMethodsBeanInfo;

/** The properties of {@link CNSCClusterer}. Java finds this class by its name. */
public final class CNSCClustererBeanInfo extends DefaultMethodsBeanInfo {
  public CNSCClustererBeanInfo() {
    super(CNSCClusterer.class);
  }
}
