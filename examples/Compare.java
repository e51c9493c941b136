import cnsc.internal.files.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.functions.SMO;
import weka.classifiers.trees.RandomForest;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.AllFilter;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/**
 * Trains SMO on codes and on the raw attributes, beside CNSCClassifier and a random forest, and
 * prints how each does. The arguments are two files, and then any options of the filter.
 */
public final class Compare {
  private Compare() {}

  public static void main(String[] arguments) {
    try {
      Instances train = read(arguments[0]);
      Instances test = read(arguments[1]);
      if (!train.equalHeaders(test)) {
        throw new IOException("The two files' headers differ: " + train.equalHeadersMsg(test));
      }
      String options = Utils.joinOptions(Arrays.copyOfRange(arguments, 2, arguments.length));
      Filter filter = cnsc(options);
      System.out.printf("%d training rows, %d test rows%n%n", train.size(), test.size());
      System.out.println(
          "Method                       Attributes  Coding s  Training s  Accuracy  Nonzero");
      String name = "SMO on CNSC " + (options.isEmpty() ? "default" : options);
      report(name, filter, new SMO(), train, test);
      report("SMO on the raw attributes", new AllFilter(), new SMO(), train, test);
      report("CNSCClassifier", new AllFilter(), new CNSCClassifier(), train, test);
      report("Forest on the raw attributes", new AllFilter(), forest(), train, test);
    } catch (Exception e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static Instances read(String file) throws IOException {
    Instances data = TableFiles.read(Path.of(file));
    data.setClassIndex(data.numAttributes() - 1);
    if (!data.classAttribute().isNominal()) {
      throw new IOException("The last attribute of '" + file + "' must be a nominal class.");
    }
    return data;
  }

  private static Filter cnsc(String options) throws Exception {
    CNSC filter = new CNSC();
    filter.setOptions(Utils.splitOptions(options));
    return filter;
  }

  private static Classifier forest() {
    RandomForest forest = new RandomForest();
    forest.setNumExecutionSlots(Runtime.getRuntime().availableProcessors());
    return forest;
  }

  private static void report(
      String name, Filter filter, Classifier classifier, Instances train, Instances test)
      throws Exception {
    long start = System.nanoTime();
    filter.setInputFormat(train);
    Instances codedTrain = Filter.useFilter(train, filter);
    Instances codedTest = Filter.useFilter(test, filter);
    long coded = System.nanoTime();

    classifier.buildClassifier(codedTrain);
    long trained = System.nanoTime();
    Evaluation evaluation = new Evaluation(codedTrain);
    evaluation.evaluateModel(classifier, codedTest);

    System.out.printf(
        Locale.ROOT,
        "%-28s %10d %9.2f %11.2f %8.1f%% %7.1f%%%n",
        name,
        codedTest.numAttributes() - 1,
        (coded - start) / 1e9,
        (trained - coded) / 1e9,
        evaluation.pctCorrect(),
        100 * nonzeroShare(codedTest));
  }

  private static double nonzeroShare(Instances data) {
    long nonzero = 0;
    long all = 0;
    for (Instance row : data) {
      for (int a = 0; a < data.numAttributes(); a++) {
        if (data.attribute(a).isNumeric()) {
          nonzero += row.value(a) == 0 ? 0 : 1;
          all++;
        }
      }
    }
    return (double) nonzero / all;
  }
}
