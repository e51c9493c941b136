package cnsc.internal.weka;

import java.io.File;
import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.core.WekaPackageManager;
import weka.experiment.ClassifierSplitEvaluator;
import weka.experiment.Experiment;
import weka.experiment.InstancesResultListener;
import weka.experiment.RandomSplitResultProducer;

/**
 * Runs what the Experimenter does, in a JVM that has the package installed. The arguments are the
 * data, the results, and then the classifier's options.
 */
final class ExperimentDriver {
  private ExperimentDriver() {}

  public static void main(String[] arguments) throws Exception {
    WekaPackageManager.loadPackages(false);
    ClassifierSplitEvaluator evaluator = new ClassifierSplitEvaluator();
    evaluator.setClassifier(
        AbstractClassifier.forName(
            "weka.classifiers.functions.CNSCClassifier",
            Arrays.copyOfRange(arguments, 2, arguments.length)));
    RandomSplitResultProducer splits = new RandomSplitResultProducer();
    splits.setSplitEvaluator(evaluator);
    InstancesResultListener results = new InstancesResultListener();
    results.setOutputFile(new File(arguments[1]));
    Experiment experiment = new Experiment();
    experiment.setResultProducer(splits);
    experiment.setResultListener(results);
    experiment.setRunUpper(2);
    experiment.getDatasets().addElement(new File(arguments[0]));
    experiment.initialize();
    experiment.runExperiment();
    experiment.postProcess();
  }
}
