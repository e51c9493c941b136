package cnsc.internal.task.cluster;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** A sample of the distinct rows, scaled and without gaps, on which choices are measured. */
public final class Points {
  /** Enough rows for each cluster that may be chosen. Their neighbours cost the square. */
  private static final int MOST = KMeans.POINTS_PER_CENTRE * ClusterCount.MOST;

  /** So many probes fix a share of the rows to within 0.05. */
  private static final int PROBES = 100;

  private final DistinctRows sample;
  private final boolean[] indicators;
  private final SparseVector[] rows;

  private final Distances distances;
  private final double[] steps;
  private final boolean areWords;
  private final Workers workers;

  private Points(Table table, Preparation preparation, long seed, Workers workers) {
    this.workers = workers;
    areWords = preparation.scale() == Scale.TFIDF;
    sample = DistinctRows.of(table, MOST, seed, workers);
    indicators = new boolean[table.width()];
    IntStream.range(0, table.width()).forEach(a -> indicators[a] = table.isIndicator(a));
    rows = ScaledRows.of(table, sample.indices(), preparation);
    distances = new Distances(rows, table.width());
    // Short texts repeat their weights by chance, which is no rounding.
    steps = IntStream.range(0, table.width()).mapToDouble(a -> areWords ? 0 : step(a)).toArray();
  }

  /** Samples the table at the first call, and gives the same points to later ones. */
  public static Supplier<Points> whenNeeded(
      Table table, Supplier<Preparation> preparation, long seed, Workers workers) {
    Map<Long, Points> once = new HashMap<>();
    return () ->
        once.computeIfAbsent(seed, key -> new Points(table, preparation.get(), key, workers));
  }

  Workers workers() {
    return workers;
  }

  int size() {
    return rows.length;
  }

  int width() {
    return indicators.length;
  }

  /** Whether the rows are sparse counts, as of words or genes. */
  boolean areWords() {
    return areWords;
  }

  boolean areLabels() {
    return IntStream.range(0, width()).allMatch(this::isIndicator);
  }

  SparseVector row(int point) {
    return rows[point];
  }

  /** The points' places in the table. */
  int[] indices() {
    return sample.indices();
  }

  double[] weights() {
    return sample.weights();
  }

  boolean isIndicator(int column) {
    return indicators[column];
  }

  /** For each column, the step to which it is rounded, or 0. */
  double[] steps() {
    return steps;
  }

  /** The weighted mean of some points. */
  double[] mean(int[] members) {
    double total = Vectors.sum(Vectors.picked(weights(), members));
    double[] mean = new double[width()];
    Arrays.stream(members).forEach(i -> rows[i].addTo(weights()[i] / total, mean));
    return mean;
  }

  /** The share of the points that are on average nearer to so many neighbours than to the mean. */
  double shareNearerTo(int neighbours) {
    double[] toMean =
        distances.from(SparseVector.of(Vectors.toFloats(mean(MathArrays.natural(size())))));
    int probes = Math.min(PROBES, size());
    double nearer = 0;
    for (int i = 0; i < probes; i++) {
      // The point itself comes first.
      DoubleStream nearest =
          Arrays.stream(distances.from(rows[i])).sorted().skip(1).limit(neighbours);
      nearer += nearest.average().orElse(toMean[i]) < toMean[i] ? 1 : 0;
    }
    return nearer / probes;
  }

  /**
   * The graph of the points. One label in which two points differ does not count, for else every
   * nominal attribute would cut each group into pieces.
   */
  Graph graph() {
    double[] mask = new double[width()];
    double largestChange = 0;
    for (int a = 0; a < width(); a++) {
      if (indicators[a] || isFlag(a)) {
        mask[a] = 1;
        largestChange = Math.max(largestChange, (indicators[a] ? 2 : 1) * steps[a] * steps[a]);
      }
    }
    double oneLabel = largestChange;
    SparseVector[] labels =
        Arrays.stream(rows).map(row -> masked(row, mask)).toArray(SparseVector[]::new);
    Distances betweenLabels = new Distances(labels, width());
    return Graph.of(
        weights(),
        workers,
        i -> {
          double[] all = distances.from(rows[i]);
          double[] inLabels = betweenLabels.from(labels[i]);
          Arrays.setAll(all, j -> all[j] - Math.min(oneLabel, inLabels[j]));
          return all;
        });
  }

  /** Whether a number varies no more than one with two values, which is a label in all but name. */
  private boolean isFlag(int column) {
    double[] values = new double[size()];
    distances.column(column).addTo(1, values);
    return steps[column] > 0
        && 2 * Math.sqrt(StatUtils.populationVariance(values)) <= steps[column];
  }

  /** The least difference of two values that are repeated, so that a stray one does not count. */
  private double step(int column) {
    float[] nonzeros = distances.column(column).values();
    // Two of the zeros show that zero is repeated.
    float[] values = Arrays.copyOf(nonzeros, Math.min(size(), nonzeros.length + 2));
    Arrays.sort(values);
    double[] repeated =
        IntStream.range(1, values.length)
            .filter(t -> values[t] == values[t - 1] && (t == 1 || values[t] != values[t - 2]))
            .mapToDouble(t -> values[t])
            .toArray();
    return IntStream.range(1, repeated.length)
        .mapToDouble(t -> repeated[t] - repeated[t - 1])
        .min()
        .orElse(0);
  }

  private static SparseVector masked(SparseVector row, double[] mask) {
    double[] values = new double[mask.length];
    row.addTo(1, values);
    return SparseVector.of(Vectors.toFloats(MathArrays.ebeMultiply(values, mask)));
  }
}
