package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Chooses the embedding, the kernel and the ridge on a sample of the rows, by their leave-one-out
 * error.
 */
final class Search {
  /**
   * The kernel and the ridge start in the middle of what tables need, and move by these factors
   * while that helps.
   */
  private static final double FIRST_RIDGE = 0.05;

  static final double RIDGE_STEP = 6;
  private static final double WIDTH_STEP = 2.5;
  private static final int MOST_MOVES = 5;

  /**
   * A move must leave at most this share of the loss, or it would follow noise along a flat valley.
   */
  static final double LEAST_GAIN = 0.995;

  /**
   * The most rounds in which attributes are weighed by relevance. Each round overfits the sample
   * more.
   */
  private static final int MOST_WEIGHINGS = 3;

  /**
   * The attributes' weights are fitted to the same rows that judge them, which flatters them. So a
   * round of weighing is accepted only if the loss falls below this share of what it was.
   */
  private static final double CLEAR_GAIN = 0.96;

  /** The attributes' relevance is averaged over about this many rows of the sample. */
  private static final int PROBES = 120;

  /** A way to compare rows, with its name in the summary. */
  record Space(Embedding embedding, Metric metric, String name) {}

  /**
   * A space and a kernel, and how they did.
   *
   * @param distances between the sample's rows
   * @param sharpness γ times their mean
   */
  record KernelFit(
      Space space, Block rows, float[][] distances, double sharpness, double gamma, Ridge fit) {
    double loss() {
      return fit.heldOut().loss();
    }
  }

  private final Table table;
  private final Targets targets;
  private final DoubleConsumer progress;
  private final Workers workers;

  Search(Table table, Targets targets, DoubleConsumer progress, Workers workers) {
    this.table = table;
    this.targets = targets;
    this.progress = progress;
    this.workers = workers;
  }

  /** Tunes the two spaces that start best, and weighs their attributes if {@code weighs}. */
  KernelFit best(List<Space> spaces, boolean weighs) {
    return spaces.stream()
        .map(space -> enter(space, 1, FIRST_RIDGE))
        .sorted(Comparator.comparingDouble(KernelFit::loss))
        .limit(2)
        .map(this::tune)
        .map(trial -> weighs && trial.space().embedding().isByAttribute() ? weigh(trial) : trial)
        .min(Comparator.comparingDouble(KernelFit::loss))
        .orElseThrow();
  }

  private KernelFit enter(Space space, double sharpness, double ridge) {
    Block rows = space.embedding().load(table, workers);
    float[][] distances =
        space
            .metric()
            .distances(
                rows,
                Metric.Points.of(
                    IntStream.range(0, rows.size()).mapToObj(rows::row).toArray(float[][]::new),
                    workers),
                workers);
    KernelFit trial = attempt(space, rows, distances, sharpness, ridge);
    progress.accept(trial.loss());
    return trial;
  }

  private KernelFit attempt(
      Space space, Block rows, float[][] distances, double sharpness, double ridge) {
    double mean =
        Arrays.stream(distances).mapToDouble(row -> Vectors.absoluteSum(row, null)).sum()
            / distances.length
            / distances.length;
    double gamma = mean > 0 ? sharpness / mean : 0;
    double[][] lower = new double[distances.length][];
    Arrays.setAll(lower, i -> Metric.similarities(Arrays.copyOf(distances[i], i + 1), gamma));
    return new KernelFit(
        space, rows, distances, sharpness, gamma, Ridge.onRows(lower, targets, ridge));
  }

  /**
   * A pattern search over the ridge and the width. A wider kernel varies less, so its ridge falls
   * with it.
   */
  private KernelFit tune(KernelFit start) {
    KernelFit best = start;
    for (double[] step : new double[][] {{1, RIDGE_STEP}, {WIDTH_STEP, WIDTH_STEP}}) {
      KernelFit from = best;
      KernelFit[] both = new KernelFit[2];
      workers.run(
          2,
          Math.pow(table.size(), 3),
          (side, scratch) -> both[side] = moved(from, step, 2 * side - 1));
      int direction = both[0].loss() < both[1].loss() ? -1 : 1;
      KernelFit next = both[(direction + 1) / 2];
      for (int moves = 1; next.loss() < LEAST_GAIN * best.loss(); moves++) {
        best = next;
        next = moves < MOST_MOVES ? moved(best, step, direction) : best;
      }
    }
    progress.accept(best.loss());
    return best;
  }

  private KernelFit moved(KernelFit from, double[] step, int direction) {
    return attempt(
        from.space(),
        from.rows(),
        from.distances(),
        from.sharpness() * Math.pow(step[0], direction),
        from.fit().ridge() * Math.pow(step[1], direction));
  }

  /**
   * Stretches each attribute by how much the fit depends on it (recursive feature machines:
   * Radhakrishnan et al., 2024).
   */
  private KernelFit weigh(KernelFit start) {
    KernelFit best = start;
    for (int round = 0; round < MOST_WEIGHINGS; round++) {
      Space space = best.space();
      KernelFit next =
          enter(
              new Space(
                  space.embedding().stretched(relevance(best)),
                  space.metric(),
                  start.space().name() + ", weighed by relevance"),
              best.sharpness(),
              best.fit().ridge());
      if (!(next.loss() < CLEAR_GAIN * best.loss())) {
        return round == 0 ? best : tune(best);
      }
      best = next;
    }
    return tune(best);
  }

  /** The root mean square of the scores' gradient along each attribute, over that along all. */
  private double[] relevance(KernelFit trial) {
    int n = table.size();
    float[][] rows = IntStream.range(0, n).mapToObj(trial.rows()::row).toArray(float[][]::new);
    double[][] coefficients = trial.fit().coefficients();
    double[] squares = new double[rows[0].length];
    double[] slopes = new double[squares.length];
    for (int i = 0; i < n; i += n / PROBES + 1) {
      double[] similarities = Metric.similarities(trial.distances()[i], trial.gamma());
      double[][] gradients = new double[coefficients.length][squares.length];
      for (int j = 0; j < n; j++) {
        for (int a = 0; a < slopes.length; a++) {
          slopes[a] = trial.space().metric().slope(rows[i][a] - rows[j][a]);
        }
        for (int c = 0; c < gradients.length; c++) {
          Vectors.addScaled(coefficients[c][j] * similarities[j], slopes, gradients[c]);
        }
      }
      Arrays.stream(gradients)
          .forEach(
              gradient ->
                  Vectors.addScaled(1, MathArrays.ebeMultiply(gradient, gradient), squares));
    }
    double mean = StatUtils.mean(squares);
    return Arrays.stream(squares).map(square -> mean > 0 ? Math.sqrt(square / mean) : 1).toArray();
  }
}
