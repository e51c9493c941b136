package weka.attributeSelection;

import java.util.Map;
import java.util.stream.IntStream;
import weka.classifiers.functions.CNSCClassifier;
import weka.core.Capabilities;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;

/** Rates each attribute by how much CNSCClassifier depends on it. */
public class CNSCAttributeEval extends ASEvaluation
    implements AttributeEvaluator, WeightedInstancesHandler {
  private static final long serialVersionUID = 1;

  private double[] importance = new double[0];

  public CNSCAttributeEval() {}

  public static void main(String[] arguments) {
    runEvaluator(new CNSCAttributeEval(), arguments);
  }

  public String globalInfo() {
    return "Trains CNSCClassifier, and rates each attribute by its share in the classifier's"
        + " scores. An attribute that tells the class only together with others counts too. The"
        + " class, ids and text get 0. Use it with Ranker.";
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = new CNSCClassifier().getCapabilities();
    capabilities.setOwner(this);
    return capabilities;
  }

  @Override
  public void buildEvaluator(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.setDoNotCheckCapabilities(true);
    classifier.buildClassifier(data);
    Map<String, Double> byName =
        classifier.fitted().map(cnsc.Classifier::importance).orElse(Map.of());
    importance =
        IntStream.range(0, data.numAttributes())
            .mapToDouble(a -> byName.getOrDefault(data.attribute(a).name(), 0.0))
            .toArray();
  }

  @Override
  public double evaluateAttribute(int attribute) {
    return importance[attribute];
  }

  @Override
  public String toString() {
    return importance.length == 0
        ? "\tThe CNSC evaluator has not been built yet.\n"
        : "\tEach attribute's share in the scores of CNSCClassifier\n";
  }
}
