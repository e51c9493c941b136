package weka.attributeSelection;

/** Weka's own checks of an attribute evaluator. */
public class CNSCAttributeEvalTest extends AbstractEvaluatorTest {
  public CNSCAttributeEvalTest(String name) {
    super(name);
  }

  @Override
  public ASSearch getSearch() {
    return new Ranker();
  }

  @Override
  public ASEvaluation getEvaluator() {
    return new CNSCAttributeEval();
  }
}
