package cnsc.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.functions.SMO;
import weka.classifiers.trees.RandomForest;
import weka.core.Instances;
import weka.core.SelectedTag;
import weka.core.Utils;

/**
 * Compares CNSCClassifier with RandomForest and SMO on the three folds of a cross-validation. The
 * arguments are the kit's folder, and the data sets to run if not the usual six.
 */
public final class Classifiers {
  private static final List<String> SETS =
      List.of("yale", "yaleb", "optdigits", "fashion_mnist_test", "lung1543", "re0");
  private static final int FOLDS = 3;
  private static final int BINS = 10;

  /** Percent correct, the seconds of all training, and the expected calibration error. */
  private record Score(double accuracy, double seconds, double miscalibration) {}

  private Classifiers() {}

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    System.out.println("| Data | CNSC | Forest | SMO | CNSC, s | Forest, s | Calibration error |");
    for (String name :
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS) {
      Score ours = score(new CNSCClassifier(), sets.arff(name));
      RandomForest forest = new RandomForest();
      forest.setNumExecutionSlots(Runtime.getRuntime().availableProcessors());
      Score trees = score(forest, sets.labelled(name));
      SMO machine = new SMO();
      if (DataSets.isText(name)) {
        machine.setFilterType(new SelectedTag(SMO.FILTER_NONE, SMO.TAGS_FILTER));
      }
      System.out.printf(
          Locale.ROOT,
          "| `%s` | %.1f | %.1f | %.1f | %.1f | %.1f | %.3f |%n",
          name,
          ours.accuracy(),
          trees.accuracy(),
          score(machine, sets.labelled(name)).accuracy(),
          ours.seconds(),
          trees.seconds(),
          ours.miscalibration());
    }
  }

  private static Score score(AbstractClassifier classifier, Instances data) throws Exception {
    data.randomize(new Random(1));
    data.stratify(FOLDS);
    double seconds = 0;
    double right = 0;
    double[] excess = new double[BINS];
    for (int fold = 0; fold < FOLDS; fold++) {
      Instances train = data.trainCV(FOLDS, fold);
      Instances test = data.testCV(FOLDS, fold);
      seconds +=
          Stopwatch.seconds(
              () -> {
                classifier.buildClassifier(train);
                return classifier;
              });
      double[][] probabilities = classifier.distributionsForInstances(test);
      for (int i = 0; i < test.size(); i++) {
        int guess = Utils.maxIndex(probabilities[i]);
        double hit = guess == test.get(i).classValue() ? 1 : 0;
        right += hit;
        excess[Math.min(BINS - 1, (int) (BINS * probabilities[i][guess]))] +=
            probabilities[i][guess] - hit;
      }
    }
    return new Score(
        100 * right / data.size(),
        seconds,
        Arrays.stream(excess).map(Math::abs).sum() / data.size());
  }
}
