package cnsc.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.SMO;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.RandomForest;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;
import weka.filters.unsupervised.attribute.RandomProjection;

/**
 * Accuracy on reduced attributes, trained on two thirds of the rows. The arguments are the kit's
 * folder, and the data sets to run if not all.
 */
public final class Classifiers {
  private static final List<String> SETS =
      List.of("yaleb", "optdigits", "fashion_mnist_test", "re0");
  private static final List<String> CNSC_OPTIONS =
      List.of("-N 25 -L 0", "-N 25", "-N 25 -L 0.05", "-N 10", "-N 60");
  private static final int WIDTH = 25;

  private Classifiers() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Data | Filter | Seconds | J48 | RandomForest | SMO |");
    for (String name :
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS) {
      Instances data = new DataSets(Path.of(arguments[0])).labelled(name);
      data.randomize(new Random(1));
      data.stratify(3);
      for (String options : CNSC_OPTIONS) {
        CNSC filter = new CNSC();
        filter.setOptions(Utils.splitOptions(options));
        report(name + " | CNSC `" + options + "`", filter, data);
      }
      RandomProjection projection = new RandomProjection();
      projection.setNumberOfAttributes(WIDTH);
      report(name + " | RandomProjection", projection, data);
      // PrincipalComponents looks values up one by one, which on sparse rows takes far longer.
      IntStream.range(0, data.size()).forEach(i -> data.set(i, new DenseInstance(data.get(i))));
      report(name + " | PrincipalComponents", Pca.filter(WIDTH), data);
    }
  }

  private static void report(String label, Filter filter, Instances data) throws Exception {
    long start = System.nanoTime();
    Instances original = data.trainCV(3, 0);
    filter.setInputFormat(original);
    Instances train = Filter.useFilter(original, filter);
    Instances test = Filter.useFilter(data.testCV(3, 0), filter);
    StringBuilder line =
        new StringBuilder(
            String.format(Locale.ROOT, "| %s | %.1f |", label, (System.nanoTime() - start) / 1e9));
    RandomForest forest = new RandomForest();
    forest.setNumExecutionSlots(0);
    for (Classifier classifier : List.of(new J48(), forest, new SMO())) {
      classifier.buildClassifier(train);
      Evaluation evaluation = new Evaluation(train);
      evaluation.evaluateModel(classifier, test);
      line.append(String.format(Locale.ROOT, " %.1f |", evaluation.pctCorrect()));
    }
    System.out.println(line);
  }
}
