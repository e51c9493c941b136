package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import weka.core.Instances;

/** Hides a fifth of the cells, and scores what fills them. The argument is the kit's folder. */
public final class Missing {
  private static final double HIDDEN = 0.2;
  private static final int NEIGHBOURS = 5;

  private record Case(String name, int atoms, Options.Scale scale) {}

  private static final List<Case> CASES =
      List.of(
          new Case("optdigits", 25, Options.Scale.NONE),
          new Case("yaleb", 25, Options.Scale.NONE),
          new Case("iris", 3, Options.Scale.NONE),
          new Case("segment-challenge", 8, Options.Scale.ATTRIBUTES));

  private final double[][] all;
  private final double[][] gappy;

  /** What each attribute's errors are divided by. */
  private final double[] units;

  private Missing(double[][] all, boolean standardised) {
    this.all = all;
    Random random = new Random(1);
    gappy =
        Arrays.stream(all)
            .map(
                row ->
                    Arrays.stream(row)
                        .map(x -> random.nextDouble() < HIDDEN ? Double.NaN : x)
                        .toArray())
            .toArray(double[][]::new);
    units =
        IntStream.range(0, all[0].length)
            .mapToDouble(a -> standardised ? Math.sqrt(StatUtils.variance(column(all, a))) : 1)
            .map(unit -> unit > 0 ? unit : 1)
            .toArray();
  }

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Data | Atoms | `-L 0` | `-L 0.01` | Five neighbours | Seconds |");
    for (Case next : CASES) {
      Instances data = new DataSets(Path.of(arguments[0])).arff(next.name());
      new Missing(
              data.stream()
                  .map(row -> Arrays.copyOf(row.toDoubleArray(), data.classIndex()))
                  .toArray(double[][]::new),
              next.scale() != Options.Scale.NONE)
          .report(next);
    }
  }

  /** Errors are shares of that of the columns' means. */
  private void report(Case next) {
    double[] means =
        IntStream.range(0, units.length)
            .mapToDouble(
                a -> Arrays.stream(column(gappy, a)).filter(Double::isFinite).average().orElse(0))
            .toArray();
    double baseline = error(i -> means);
    StringBuilder line = new StringBuilder("| `" + next.name() + "` | " + next.atoms() + " |");
    long start = System.nanoTime();
    for (double sparsity : new double[] {0, 0.01}) {
      Encoding fitted =
          Cnsc.fitAndEncode(
              Rows.of(gappy),
              Options.builder().atoms(next.atoms()).scale(next.scale()).sparsity(sparsity).build(),
              Progress.NONE);
      line.append(String.format(Locale.ROOT, " %.2f |", error(fitted::rebuilt) / baseline));
    }
    double seconds = (System.nanoTime() - start) / 2e9;
    System.out.printf(
        Locale.ROOT,
        "%s %.2f | %.1f |%n",
        line,
        error(i -> byNeighbours(i, means)) / baseline,
        seconds);
  }

  /**
   * Each value as the mean over the nearest rows that have it, by the attributes that both have.
   */
  private double[] byNeighbours(int row, double[] means) {
    double[] distances =
        Arrays.stream(gappy).mapToDouble(other -> distance(gappy[row], other)).toArray();
    List<Integer> order =
        IntStream.range(0, all.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> distances[i]))
            .toList();
    return IntStream.range(0, units.length)
        .mapToDouble(
            a ->
                order.stream()
                    .mapToDouble(i -> gappy[i][a])
                    .filter(Double::isFinite)
                    .limit(NEIGHBOURS)
                    .average()
                    .orElse(means[a]))
        .toArray();
  }

  private double distance(double[] first, double[] second) {
    double sum = 0;
    int shared = 0;
    for (int a = 0; a < units.length; a++) {
      double difference = (first[a] - second[a]) / units[a];
      if (!Double.isNaN(difference)) {
        sum += difference * difference;
        shared++;
      }
    }
    return shared == 0 ? Double.POSITIVE_INFINITY : sum / shared;
  }

  /** The root of the sum of squares on the hidden cells. */
  private double error(IntFunction<double[]> filled) {
    return Math.sqrt(
        IntStream.range(0, all.length)
            .parallel()
            .mapToDouble(
                i -> {
                  double[] row = filled.apply(i);
                  return IntStream.range(0, units.length)
                      .filter(a -> Double.isNaN(gappy[i][a]))
                      .mapToDouble(a -> Math.pow((row[a] - all[i][a]) / units[a], 2))
                      .sum();
                })
            .sum());
  }

  private static double[] column(double[][] rows, int attribute) {
    return Arrays.stream(rows).mapToDouble(row -> row[attribute]).toArray();
  }
}
