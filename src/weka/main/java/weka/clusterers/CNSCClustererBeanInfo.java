package weka.clusterers;

import cnsc.internal.form.SchemeBeanInfo;

/** The properties of {@link CNSCClusterer}. Java finds this class by its name. */
public final class CNSCClustererBeanInfo extends SchemeBeanInfo {
  public CNSCClustererBeanInfo() {
    super(CNSCClusterer.class);
  }
}
