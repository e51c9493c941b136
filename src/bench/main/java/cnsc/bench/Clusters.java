package cnsc.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.Clusterer;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Compares clusterers over five seeds. The arguments are the kit's folder, and the data sets to run
 * if not the usual eight.
 */
public final class Clusters {

  private static final String OURS = "weka.clusterers.CNSCClusterer";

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

  private static final int SEEDS = 5;

  private Clusters() {}

  public static void main(String[] arguments) throws IOException {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    List<String> names =
        arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : SETS;
    Means table = new Means("%.2f", "NMI", "CNSC", "With a typing error", "k-means");
    for (String name : names) {
      Instances data = sets.arff(name);
      // Narrow tables are in mixed units, which Weka's own k-means normalises.
      String kMeans =
          SETS.contains(name) ? "cnsc.bench.SparseKMeans" : "weka.clusterers.SimpleKMeans";
      Instances weighted = sets.labelled(name);
      table.add(
          name,
          nmi(OURS, seed -> data),
          nmi(OURS, seed -> mistyped(data, seed)),
          nmi(kMeans, seed -> weighted));
    }
    table.finish();
  }

  private static double nmi(String scheme, IntFunction<Instances> data) {
    return IntStream.rangeClosed(1, SEEDS)
        .parallel()
        .mapToDouble(seed -> run(scheme, seed, data.apply(seed)).normalisedMutualInformation())
        .average()
        .orElseThrow();
  }

  /** A copy in which a random nonzero number, if there is one, is 1,000 times too large. */
  private static Instances mistyped(Instances data, int seed) {
    Instances copy = new Instances(data);
    Random random = new Random(seed);
    for (int tries = 0; tries < data.size() * data.numAttributes(); tries++) {
      Instance row = copy.get(random.nextInt(data.size()));
      int a = random.nextInt(data.numAttributes());
      if (data.attribute(a).isNumeric() && Math.abs(row.value(a)) > 0) {
        row.setValue(a, 1000 * row.value(a));
        break;
      }
    }
    return copy;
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
