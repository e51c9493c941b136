package weka.classifiers.functions;

import cnsc.internal.form.SchemeBeanInfo;

/** The properties of {@link CNSCClassifier}. Java finds this class by its name. */
public final class CNSCClassifierBeanInfo extends SchemeBeanInfo {
  public CNSCClassifierBeanInfo() {
    super(CNSCClassifier.class);
  }
}
