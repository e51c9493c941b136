package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.trees.RandomForest;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

/**
 * The classifier beside a forest, on the splits that boosting.py writes. Each argument is a file
 * NAME.train.arff, beside which NAME.test.arff lies.
 */
public final class Splits {
  private Splits() {}

  public static void main(String[] files) throws Exception {
    System.out.println("| Data | Learner | Score | Seconds | Rarest class: AP | F1 |");
    for (String file : files) {
      Instances train = read(file);
      Instances test = read(file.replace(".train.", ".test."));
      for (AbstractClassifier learner : List.of(new CNSCClassifier(), new RandomForest())) {
        double seconds =
            Stopwatch.seconds(
                () -> {
                  learner.buildClassifier(train);
                  return learner;
                });
        Evaluation result = new Evaluation(train);
        result.evaluateModel(learner, test);
        boolean labels = train.classAttribute().isNominal();
        int rarest =
            labels ? Utils.minIndex(train.attributeStats(train.classIndex()).nominalCounts) : 0;
        System.out.printf(
            Locale.ROOT,
            "| `%s` | %s | %.2f | %.2f | %.3f | %.3f |%n",
            Path.of(file).getFileName(),
            learner.getClass().getSimpleName(),
            labels ? result.pctCorrect() : 100 - result.rootRelativeSquaredError(),
            seconds,
            labels ? result.areaUnderPRC(rarest) : Double.NaN,
            labels ? result.fMeasure(rarest) : Double.NaN);
      }
    }
  }

  private static Instances read(String file) throws Exception {
    Instances data = DataSource.read(file);
    data.setClassIndex(data.numAttributes() - 1);
    return data;
  }
}
