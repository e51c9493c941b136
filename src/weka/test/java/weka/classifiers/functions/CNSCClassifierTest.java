package weka.classifiers.functions;

import weka.classifiers.AbstractClassifierTest;
import weka.classifiers.Classifier;

/** Weka's own checks of a classifier. */
public class CNSCClassifierTest extends AbstractClassifierTest {
  public CNSCClassifierTest(String name) {
    super(name);
  }

  @Override
  public Classifier getClassifier() {
    return new CNSCClassifier();
  }
}
