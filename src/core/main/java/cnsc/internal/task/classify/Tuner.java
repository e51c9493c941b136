package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Fits kernels to some rows, each of which is an atom, and tunes them by the leave-one-out error.
 */
final class Tuner {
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

  /** The attributes' relevance is averaged over about this many rows of the sample. */
  private static final int PROBES = 120;

  private final Table table;
  private final Targets targets;
  private final DoubleConsumer progress;
  private final Workers workers;

  Tuner(Table table, Targets targets, DoubleConsumer progress, Workers workers) {
    this.table = table;
    this.targets = targets;
    this.progress = progress;
    this.workers = workers;
  }

  /** The fit in a space before any tuning. */
  KernelFit start(Space space) {
    return enter(space, 1, FIRST_RIDGE);
  }

  /** The scores of rows that a fit has not seen. */
  double[][] scores(KernelFit trial, Table unseen) {
    double[] means = targets.means();
    Block rows = trial.space().embedding().load(unseen, workers);
    return Arrays.stream(distances(trial.space(), rows, trial.rows()))
        .map(distances -> Metric.similarities(distances, trial.gamma()))
        .map(
            similarities ->
                IntStream.range(0, means.length)
                    .mapToDouble(
                        c -> means[c] + Vectors.dot(trial.fit().coefficients()[c], similarities))
                    .toArray())
        .toArray(double[][]::new);
  }

  private KernelFit enter(Space space, double sharpness, double ridge) {
    Block rows = space.embedding().load(table, workers);
    KernelFit trial = attempt(space, rows, distances(space, rows, rows), sharpness, ridge);
    progress.accept(trial.loss());
    return trial;
  }

  private float[][] distances(Space space, Block rows, Block others) {
    float[][] points =
        IntStream.range(0, others.size()).mapToObj(others::row).toArray(float[][]::new);
    return space.metric().distances(rows, Metric.Points.of(points, workers), workers);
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
  KernelFit tune(KernelFit start) {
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
  KernelFit weigh(KernelFit start) {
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
      if (!(next.loss() < LEAST_GAIN * best.loss())) {
        return round == 0 ? best : tune(best);
      }
      best = next;
    }
    return tune(best);
  }

  /**
   * The root mean square, over some rows, of the gradient of their own class's score along each
   * attribute, over that along all.
   */
  private double[] relevance(KernelFit trial) {
    int n = table.size();
    float[][] rows = IntStream.range(0, n).mapToObj(trial.rows()::row).toArray(float[][]::new);
    double[] squares = new double[rows[0].length];
    for (int i = 0; i < n; i += n / PROBES + 1) {
      double[] similarities = Metric.similarities(trial.distances()[i], trial.gamma());
      double[] coefficients = trial.fit().coefficients()[targets.groups()[i]];
      double[] gradient = new double[squares.length];
      for (int j = 0; j < n; j++) {
        trial
            .space()
            .metric()
            .addSlopes(coefficients[j] * similarities[j], rows[i], rows[j], gradient);
      }
      Vectors.addScaled(1, MathArrays.ebeMultiply(gradient, gradient), squares);
    }
    double mean = StatUtils.mean(squares);
    return Arrays.stream(squares).map(square -> mean > 0 ? Math.sqrt(square / mean) : 1).toArray();
  }
}
