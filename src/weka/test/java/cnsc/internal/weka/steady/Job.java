package cnsc.internal.weka.steady;

import cnsc.internal.weka.steady.Sheet.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import weka.classifiers.functions.CNSCClassifier;
import weka.clusterers.CNSCClusterer;
import weka.core.ContingencyTables;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** What people do with a table, each with a score on new rows that is 1 at best. */
enum Job {
  /** The accuracy of the nearest group's mean on the filter's codes. */
  FIT(0.02),
  /** The same, with the number of atoms that a sweep chooses. */
  SWEEP(0.02),
  /** The share of a row that a refit on the planted parts gives to the right ones. */
  REFIT(0.02),
  /** The NMI of three clusters with the groups. */
  CLUSTER(0.03),
  /** The same, where the clusterer chooses their number. */
  COUNT_CLUSTERS(0.03),
  /** The classifier's accuracy. */
  CLASSIFY(0.02),
  /** The share of a number's variance that the classifier explains. */
  REGRESS(0.02);

  /** The most that a harmless change may cost. */
  final double allowance;

  Job(double allowance) {
    this.allowance = allowance;
  }

  boolean suits(Kind kind) {
    return this != REFIT || kind.addsUp();
  }

  double score(Trial trial, Path folder) throws Exception {
    return switch (this) {
      case FIT -> accuracyOfCodes(trial, "");
      case SWEEP -> accuracyOfCodes(trial, "-N best");
      case REFIT -> refit(trial, folder);
      case CLUSTER -> cluster(trial, "-N " + Kind.GROUPS);
      case COUNT_CLUSTERS -> cluster(trial, "-N -1");
      case CLASSIFY -> classify(trial);
      case REGRESS -> regress(trial);
    };
  }

  private static <T extends OptionHandler> T set(T scheme, Trial trial, String options)
      throws Exception {
    scheme.setOptions(Utils.splitOptions(options + " -S " + trial.seed()));
    return scheme;
  }

  /** The codes of the training rows, and those of the new rows. */
  private static double[][][] codes(Trial trial, String options) throws Exception {
    CNSC filter = set(new CNSC(), trial, options);
    Instances training = trial.training().instances(Target.NONE);
    filter.setInputFormat(training);
    return new double[][][] {
      codes(Filter.useFilter(training, filter)),
      codes(Filter.useFilter(trial.test().instances(Target.NONE), filter))
    };
  }

  /** The codes come first, before any attribute that passes through. */
  private static double[][] codes(Instances filtered) {
    int atoms =
        (int)
            IntStream.range(0, filtered.numAttributes())
                .takeWhile(a -> !filtered.attribute(a).name().matches("batch|x\\d+"))
                .count();
    return filtered.stream()
        .map(row -> Arrays.copyOf(row.toDoubleArray(), atoms))
        .toArray(double[][]::new);
  }

  private static double accuracyOfCodes(Trial trial, String options) throws Exception {
    double[][][] codes = codes(trial, options);
    return trial.test().kind() == Kind.LEVELS
        ? nearestRow(trial, codes)
        : nearestMean(trial, codes);
  }

  /** Where the groups differ by their level, codes are compared by their sums. */
  private static double nearestRow(Trial trial, double[][][] codes) {
    double right = 0;
    for (int i = 0; i < codes[1].length; i++) {
      double sum = StatUtils.sum(codes[1][i]);
      double[] distances =
          Arrays.stream(codes[0]).mapToDouble(row -> Math.abs(StatUtils.sum(row) - sum)).toArray();
      right += trial.training().group(Utils.minIndex(distances)) == trial.test().group(i) ? 1 : 0;
    }
    return right / codes[1].length;
  }

  /** Codes are compared by their directions, so that the scorer itself is steady. */
  private static double nearestMean(Trial trial, double[][][] codes) {
    double[][] means = new double[Kind.GROUPS][codes[0][0].length];
    for (int i = 0; i < codes[0].length; i++) {
      int group = trial.training().group(i);
      means[group] = MathArrays.ebeAdd(means[group], direction(codes[0][i]));
    }
    double right = 0;
    for (int i = 0; i < codes[1].length; i++) {
      double[] code = direction(codes[1][i]);
      double[] distances =
          Arrays.stream(means).mapToDouble(m -> MathArrays.distance(direction(m), code)).toArray();
      right += Utils.minIndex(distances) == trial.test().group(i) ? 1 : 0;
    }
    return right / codes[1].length;
  }

  private static double[] direction(double[] vector) {
    return MathArrays.scale(1 / Math.max(MathArrays.safeNorm(vector), 1e-300), vector);
  }

  private static double refit(Trial trial, Path folder) throws Exception {
    Path file =
        Files.writeString(folder.resolve("parts.arff"), trial.training().dictionary().toString());
    double[][] found = codes(trial, "-units shares -dictionary " + Utils.quote(file.toString()))[1];
    double[][] planted = trial.test().shares();
    return IntStream.range(0, found.length)
        .mapToDouble(i -> 1 - MathArrays.distance1(found[i], planted[i]) / 2)
        .average()
        .orElseThrow();
  }

  private static double cluster(Trial trial, String options) throws Exception {
    CNSCClusterer clusterer = set(new CNSCClusterer(), trial, options);
    clusterer.buildClusterer(trial.training().instances(Target.NONE));
    double[][] counts = new double[clusterer.numberOfClusters()][Kind.GROUPS];
    int i = 0;
    for (Instance row : trial.test().instances(Target.NONE)) {
      counts[clusterer.clusterInstance(row)][trial.test().group(i++)]++;
    }
    return ContingencyTables.symmetricalUncertainty(counts);
  }

  private static double[][] predict(Trial trial, Target target) throws Exception {
    CNSCClassifier classifier = set(new CNSCClassifier(), trial, "");
    classifier.buildClassifier(trial.training().instances(target));
    return classifier.distributionsForInstances(trial.test().instances(target));
  }

  private static double classify(Trial trial) throws Exception {
    double[][] probabilities = predict(trial, Target.GROUP);
    return IntStream.range(0, probabilities.length)
        .mapToDouble(i -> Utils.maxIndex(probabilities[i]) == trial.test().group(i) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static double regress(Trial trial) throws Exception {
    double[] found = Arrays.stream(predict(trial, Target.AMOUNT)).mapToDouble(r -> r[0]).toArray();
    double[] planted = trial.test().amounts();
    return 1
        - Math.pow(MathArrays.distance(found, planted), 2)
            / (found.length * StatUtils.populationVariance(planted));
  }
}
