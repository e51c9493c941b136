package cnsc.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.Clusterer;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;

/**
 * Compares clusterers over five seeds. The arguments are the kit's folder, then each clusterer with
 * its options; without any, it runs the three rules and SimpleKMeans.
 */
public final class Clusters {
  /** Ends a scheme that sees each attribute scaled to [0, 1], as SimpleKMeans does by default. */
  private static final String NORMALISED = " normalised";

  private static final List<String> SETS =
      List.of(
          "yale",
          "yaleb",
          "optdigits",
          "fashion_mnist_test",
          "lung1543",
          "all_aml",
          "re0",
          "20newsgroups");
  private static final List<String> SCHEMES =
      List.of(
          "weka.clusterers.CNSCClusterer",
          "weka.clusterers.CNSCClusterer -assign strongest",
          "weka.clusterers.CNSCClusterer -assign spectral",
          "cnsc.bench.SparseKMeans",
          "cnsc.bench.SparseKMeans" + NORMALISED);
  private static final int SEEDS = 5;

  private Clusters() {}

  public static void main(String[] arguments) throws IOException {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    List<String> schemes =
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SCHEMES;
    double[] means = new double[schemes.size()];
    System.out.println("| NMI / accuracy | " + String.join(" | ", schemes) + " |");
    for (String name : SETS) {
      Instances data = sets.labelled(name);
      Instances unlabelled = new Instances(data);
      unlabelled.setClassIndex(-1);
      unlabelled.deleteAttributeAt(data.classIndex());
      StringBuilder line = new StringBuilder("| " + name + " |");
      for (int s = 0; s < means.length; s++) {
        String scheme = schemes.get(s);
        List<Agreement> runs =
            IntStream.rangeClosed(1, SEEDS)
                .parallel()
                .mapToObj(seed -> run(scheme, seed, data, unlabelled))
                .toList();
        double nmi =
            runs.stream()
                .mapToDouble(Agreement::normalisedMutualInformation)
                .average()
                .orElseThrow();
        means[s] += nmi / SETS.size();
        line.append(
            String.format(
                Locale.ROOT,
                " %.2f / %.2f |",
                nmi,
                runs.stream().mapToDouble(Agreement::accuracy).average().orElseThrow()));
      }
      System.out.println(line);
    }
    System.out.println(
        Arrays.stream(means)
            .mapToObj(mean -> String.format(Locale.ROOT, " %.3f |", mean))
            .collect(Collectors.joining("", "| mean NMI |", "")));
  }

  private static Agreement run(String scheme, int seed, Instances labelled, Instances unlabelled) {
    try {
      Instances data = scheme.endsWith(NORMALISED) ? normalised(unlabelled) : unlabelled;
      String[] words =
          Utils.splitOptions(
              scheme.replace(NORMALISED, "") + " -S " + seed + " -N " + labelled.numClasses());
      Clusterer clusterer =
          AbstractClusterer.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
      clusterer.buildClusterer(data);
      int[] clusters = new int[data.size()];
      for (int i = 0; i < clusters.length; i++) {
        clusters[i] = clusterer.clusterInstance(data.get(i));
      }
      return Agreement.of(
          labelled.stream().mapToInt(row -> (int) row.classValue()).toArray(), clusters);
    } catch (Exception e) {
      throw new IllegalStateException(scheme + " failed.", e);
    }
  }

  /** Only the range is divided out, as distances do not depend on the least value. */
  private static Instances normalised(Instances data) {
    double[][] ranges = new double[data.numAttributes()][];
    int[] stored = new int[ranges.length];
    Arrays.setAll(ranges, a -> new double[] {Double.MAX_VALUE, 0});
    for (Instance row : data) {
      for (int t = 0; t < row.numValues(); t++) {
        double[] range = ranges[row.index(t)];
        range[0] = Math.min(range[0], row.valueSparse(t));
        range[1] = Math.max(range[1], row.valueSparse(t));
        stored[row.index(t)]++;
      }
    }
    Instances scaled = new Instances(data, data.size());
    for (Instance row : data) {
      int[] columns = IntStream.range(0, row.numValues()).map(row::index).toArray();
      double[] values = new double[columns.length];
      for (int t = 0; t < values.length; t++) {
        double width =
            ranges[columns[t]][1] - (stored[columns[t]] < data.size() ? 0 : ranges[columns[t]][0]);
        values[t] = width > 0 ? row.valueSparse(t) / width : 0;
      }
      scaled.add(new SparseInstance(1, values, columns, ranges.length));
    }
    return scaled;
  }
}
