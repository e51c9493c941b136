package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import weka.classifiers.Classifier;
import weka.classifiers.functions.SMO;
import weka.classifiers.lazy.IBk;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.ReplaceMissingValues;

/**
 * Hides a fifth of the cells of some tables, and compares ReplaceMissingValues with -emit filled in
 * a cross-validation. The arguments are the kit's folder, and any further options of the filter.
 */
public final class Fills {
  private static final double HIDDEN = 0.2;
  private static final int FOLDS = 5;
  private static final List<String> TABLES =
      List.of(
          "iris",
          "glass",
          "diabetes",
          "vehicle",
          "sonar",
          "heart.c",
          "credit.a",
          "vote",
          "soybean");

  /** In each attribute's variances. */
  private final Mean squaredError = new Mean();

  private final Mean wrongLabels = new Mean();
  private final Mean accuracy = new Mean();

  private Fills(Filter filter, Instances whole, Instances gappy) throws Exception {
    for (int fold = 0; fold < FOLDS; fold++) {
      filter.setInputFormat(gappy);
      Instances train = Filter.useFilter(gappy.trainCV(FOLDS, fold), filter);
      Instances test = Filter.useFilter(gappy.testCV(FOLDS, fold), filter);
      score(test, gappy.testCV(FOLDS, fold), whole.testCV(FOLDS, fold), whole.variances());
      for (Classifier learner : List.<Classifier>of(new J48(), new IBk(), new SMO())) {
        learner.buildClassifier(train);
        for (int i = 0; i < test.size(); i++) {
          accuracy.increment(
              learner.classifyInstance(test.get(i)) == test.get(i).classValue() ? 100 : 0);
        }
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Table | Error of numbers | Wrong labels, % | Accuracy, % |");
    for (String name : TABLES) {
      Random random = new Random(1);
      Instances whole = new DataSets(Path.of(arguments[0])).arff(name);
      whole.randomize(random);
      Instances gappy = new Instances(whole);
      for (int i = 0; i < gappy.size(); i++) {
        for (int a = 0; a < gappy.classIndex(); a++) {
          if (random.nextDouble() < HIDDEN) {
            gappy.get(i).setMissing(a);
          }
        }
      }
      CNSC filter = new CNSC();
      List<String> options = List.of(arguments).subList(1, arguments.length);
      filter.setOptions(Utils.splitOptions("-emit filled " + String.join(" ", options)));
      Fills means = new Fills(new ReplaceMissingValues(), whole, gappy);
      Fills ours = new Fills(filter, whole, gappy);
      System.out.println(
          String.format(
                  Locale.ROOT,
                  "| `%s` | %.2f → %.2f | %.0f → %.0f | %.1f → %.1f |",
                  name,
                  Math.sqrt(means.squaredError.getResult()),
                  Math.sqrt(ours.squaredError.getResult()),
                  means.wrongLabels.getResult(),
                  ours.wrongLabels.getResult(),
                  means.accuracy.getResult(),
                  ours.accuracy.getResult())
              .replace("NaN → NaN", "–"));
    }
  }

  private void score(Instances filled, Instances gappy, Instances whole, double[] variances) {
    for (int i = 0; i < whole.size(); i++) {
      for (int a = 0; a < whole.classIndex(); a++) {
        double error = filled.get(i).value(a) - whole.get(i).value(a);
        if (!gappy.get(i).isMissing(a) || whole.get(i).isMissing(a)) {
          continue;
        }
        if (whole.attribute(a).isNominal()) {
          wrongLabels.increment(error == 0 ? 0 : 100);
        } else {
          squaredError.increment(error * error / variances[a]);
        }
      }
    }
  }
}
