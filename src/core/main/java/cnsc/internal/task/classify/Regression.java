package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Regresses the targets of all rows on their similarities to the atoms. */
record Regression(Block rows, Targets targets, Partition partition, Workers workers) {
  /**
   * More rows than the search had may need another ridge, by up to their ratio, so one is tried on
   * either side, within these multiples. That gains 0.8 points of accuracy on photographs of
   * clothes, 0.1 on digits, and nothing on narrow tables.
   */
  private static final double LOWEST = 0.25;

  private static final double HIGHEST = 1.5;

  /**
   * The best fit under the kernel that the search chose, and a ridge near the one that it chose.
   */
  Ridge fit(float[][] atoms, KernelFit trial) {
    DoubleFunction<Ridge> solver = solver(atoms, trial);
    double ratio = (double) rows.size() / trial.rows().size();
    double[] multiples =
        DoubleStream.of(Math.max(LOWEST, 1 / ratio), Math.min(HIGHEST, ratio)).distinct().toArray();
    Ridge[] fits = new Ridge[multiples.length];
    workers.run(
        fits.length,
        Math.pow(atoms.length, 3),
        (t, scratch) -> fits[t] = solver.apply(trial.fit().ridge() * multiples[t]));
    Ridge best =
        Collections.min(List.of(fits), Comparator.comparingDouble(fit -> fit.heldOut().loss()));
    // More rows hold more near copies of other classes, which can call for far more ridge.
    for (Ridge before = fits[0];
        best.heldOut().loss() < Tuner.LEAST_GAIN * before.heldOut().loss(); ) {
      before = best;
      Ridge next = solver.apply(Tuner.RIDGE_STEP * best.ridge());
      best = next.heldOut().loss() < best.heldOut().loss() ? next : best;
    }
    return best;
  }

  /** Does the work that all ridges share, and returns the fit for any one. */
  private DoubleFunction<Ridge> solver(float[][] atoms, KernelFit trial) {
    Metric.Points points = Metric.Points.of(atoms, workers);
    Function<Block, double[][]> similar =
        block -> {
          float[][] distances = trial.space().metric().distances(block, points, workers);
          double[][] similarities = new double[distances.length][];
          workers.run(
              distances.length,
              32.0 * distances.length * atoms.length,
              (i, scratch) -> similarities[i] = Metric.similarities(distances[i], trial.gamma()));
          return similarities;
        };
    if (partition.size().rowsAreAtoms()) {
      int[] order = partition.all();
      double[][] among = similar.apply(rows.select(order));
      return ridge -> Ridge.onRows(among, targets.chosen(order), ridge);
    }
    return new Ridge.OnAtoms(
            similar.apply(Embedding.block(atoms, workers)),
            some -> similar.apply(rows.select(some)),
            targets,
            partition.judges(),
            workers)
        ::solve;
  }
}
