package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.SMO;
import weka.classifiers.lazy.IBk;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.RandomForest;
import weka.core.Instances;
import weka.filters.AllFilter;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.PrincipalComponents;

/**
 * The mean accuracy of five learners behind the filter with no option, behind principal components
 * and on the raw data, in two tenfold cross-validations. The arguments are the kit's folder, and
 * the data sets to run if not the usual tables.
 */
public final class Filters {
  private static final List<String> SETS =
      List.of(
          "iris",
          "glass",
          "ionosphere",
          "segment-challenge",
          "vote",
          "labor",
          "hypothyroid",
          "credit-g",
          "weather.numeric");
  private static final List<Supplier<Classifier>> LEARNERS =
      List.of(J48::new, NaiveBayes::new, IBk::new, SMO::new, RandomForest::new);
  private static final int FOLDS = 10;
  private static final int REPEATS = 2;

  private Filters() {}

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    Means table = new Means("%.1f", "Data", "CNSC", "PrincipalComponents", "Raw data");
    for (String name :
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS) {
      Instances data = sets.arff(name);
      table.add(
          name,
          accuracy(CNSC::new, data),
          accuracy(PrincipalComponents::new, data),
          accuracy(AllFilter::new, data));
    }
    table.finish();
  }

  private static double accuracy(Supplier<Filter> filters, Instances data) throws Exception {
    return StatUtils.mean(accuracies(filters, data, FOLDS, REPEATS));
  }

  /** Each of the five learners' accuracy behind a filter that is fitted anew in every fold. */
  static double[] accuracies(Supplier<Filter> filters, Instances data, int folds, int repeats)
      throws Exception {
    double[] correct = new double[LEARNERS.size()];
    for (int repeat = 1; repeat <= repeats; repeat++) {
      Instances shuffled = new Instances(data);
      shuffled.randomize(new Random(repeat));
      shuffled.stratify(folds);
      for (int fold = 0; fold < folds; fold++) {
        Filter filter = filters.get();
        filter.setInputFormat(shuffled);
        Instances train = Filter.useFilter(shuffled.trainCV(folds, fold), filter);
        Instances test = Filter.useFilter(shuffled.testCV(folds, fold), filter);
        for (int l = 0; l < correct.length; l++) {
          Classifier learner = LEARNERS.get(l).get();
          learner.buildClassifier(train);
          Evaluation evaluation = new Evaluation(train);
          evaluation.evaluateModel(learner, test);
          correct[l] += evaluation.correct();
        }
      }
    }
    return MathArrays.scale(100 / (repeats * data.sumOfWeights()), correct);
  }
}
