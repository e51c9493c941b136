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
import weka.core.Instances;
import weka.core.Utils;

/**
 * Compares clusterers over five seeds. The arguments are the kit's folder, and the data sets to run
 * if not the usual eight.
 */
public final class Clusters {

  /** It gets text as raw counts, and the others as TF-IDF. */
  private static final String AUTO = "weka.clusterers.CNSCClusterer -assign auto";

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
      List.of(AUTO, "weka.clusterers.CNSCClusterer", "cnsc.bench.SparseKMeans");
  private static final int SEEDS = 5;

  private Clusters() {}

  public static void main(String[] arguments) throws IOException {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    List<String> names =
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS;
    double[] means = new double[SCHEMES.size()];
    System.out.println("| NMI | " + String.join(" | ", SCHEMES) + " |");
    for (String name : names) {
      StringBuilder line = new StringBuilder("| `" + name + "` |");
      for (int s = 0; s < means.length; s++) {
        Instances data = SCHEMES.get(s).equals(AUTO) ? sets.arff(name) : sets.labelled(name);
        // Narrow tables are in mixed units, which Weka's own k-means normalises.
        String scheme =
            SETS.contains(name)
                ? SCHEMES.get(s)
                : SCHEMES.get(s).replace("cnsc.bench.SparseKMeans", "weka.clusterers.SimpleKMeans");
        double nmi =
            IntStream.rangeClosed(1, SEEDS)
                .parallel()
                .mapToDouble(seed -> run(scheme, seed, data).normalisedMutualInformation())
                .average()
                .orElseThrow();
        means[s] += nmi / names.size();
        line.append(String.format(Locale.ROOT, " %.2f |", nmi));
      }
      System.out.println(line);
    }
    System.out.println(
        Arrays.stream(means)
            .mapToObj(mean -> String.format(Locale.ROOT, " %.3f |", mean))
            .collect(Collectors.joining("", "| mean NMI |", "")));
  }

  private static Agreement run(String scheme, int seed, Instances labelled) {
    try {
      Instances data = new Instances(labelled);
      data.setClassIndex(-1);
      data.deleteAttributeAt(labelled.classIndex());
      String[] words = Utils.splitOptions(scheme + " -S " + seed + " -N " + labelled.numClasses());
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
}
