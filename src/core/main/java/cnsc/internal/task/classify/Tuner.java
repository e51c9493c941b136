package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * Fits kernels to some rows, each of which is an atom, and tunes them by the leave-one-out error.
 */
final class Tuner {
  /**
   * The kernel and the ridge start in the middle of what tables need, and move by these factors
   * while that helps.
   */
  static final double FIRST_RIDGE = 0.05;

  private static final double RIDGE_STEP = 6;
  private static final double WIDTH_STEP = 2.5;
  private static final int MOST_MOVES = 5;

  /**
   * A move must leave at most this share of the loss, or it would follow noise along a flat valley.
   */
  static final double LEAST_GAIN = 0.995;

  private final Table table;
  private final Targets targets;
  private final DoubleConsumer progress;
  private final Settings settings;
  private final Workers workers;

  Tuner(Table table, Targets targets, Settings settings, DoubleConsumer progress, Workers workers) {
    this.settings = settings;
    this.table = table;
    this.targets = targets;
    this.progress = progress;
    this.workers = workers;
  }

  /** The fit in a space before any tuning. */
  KernelFit start(Space space) {
    Block rows = space.embedding().load(table, workers);
    float[][] distances = space.distances(rows, space.points(rows.rows(), workers), workers);
    double mean =
        Arrays.stream(distances).mapToDouble(row -> Vectors.absoluteSum(row, null)).sum()
            / distances.length
            / distances.length;
    // A learned metric has its own scale.
    double gamma = space.metric() == Metric.MATERN ? 1 : mean > 0 ? 1 / mean : 0;
    Settings first = settings.withDefault(ClassifierSettings.RIDGE, FIRST_RIDGE);
    KernelFit trial =
        attempt(
            space,
            rows,
            distances,
            settings.has(ClassifierSettings.GAMMA) ? settings.get(ClassifierSettings.GAMMA) : gamma,
            first.get(ClassifierSettings.RIDGE));
    progress.accept(trial.loss());
    return trial;
  }

  /** The scores of rows that a fit has not seen. */
  double[][] scores(KernelFit trial, Table unseen) {
    Space space = trial.space();
    double[] means = targets.means();
    Block rows = space.embedding().load(unseen, workers);
    return Arrays.stream(
            space.similarities(
                rows, space.points(trial.rows().rows(), workers), trial.gamma(), workers))
        .map(similarities -> Ridge.scores(trial.fit().coefficients(), means, similarities))
        .toArray(double[][]::new);
  }

  private KernelFit attempt(
      Space space, Block rows, float[][] distances, double gamma, double ridge) {
    double[][] lower = new double[distances.length][];
    Arrays.setAll(
        lower, i -> space.metric().similarities(Arrays.copyOf(distances[i], i + 1), gamma));
    try (Workers one = new Workers(1)) {
      return new KernelFit(space, rows, distances, gamma, Ridge.onRows(lower, targets, ridge, one));
    }
  }

  /**
   * A pattern search over the ridge and the width. A wider kernel varies less, so its ridge falls
   * with it.
   */
  KernelFit tune(KernelFit start) {
    KernelFit best = start;
    List<double[]> steps = new ArrayList<>();
    boolean openRidge = !settings.has(ClassifierSettings.RIDGE);
    if (openRidge) {
      steps.add(new double[] {1, RIDGE_STEP});
    }
    if (!settings.has(ClassifierSettings.GAMMA)) {
      steps.add(new double[] {WIDTH_STEP, openRidge ? WIDTH_STEP : 1});
    }
    for (double[] step : steps) {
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
        from.gamma() * Math.pow(step[0], direction),
        from.fit().ridge() * Math.pow(step[1], direction));
  }
}
