package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.function.DoubleFunction;

/**
 * Regresses the targets of all rows on their similarities to atoms, in one space and at one γ.
 *
 * @param rows embedded, and with their gaps filled as they will be in a prediction
 */
record Regression(Space space, double gamma, Block rows, Targets targets, Workers workers) {
  /** More rows than the search had need another ridge, which is sought in steps of this factor. */
  private static final double RIDGE_STEP = 4;

  /** Embeds the examples. Those in {@code donors} lend their values to the gaps. */
  static Regression of(
      Space space,
      double gamma,
      Examples examples,
      Targets targets,
      int[] donors,
      Workers workers) {
    Embedding embedding = space.embedding();
    Fills fills =
        new Fills(
            embedding.load(TableView.chosen(examples.table(), donors), workers).rows(),
            targets.standingForAll(donors).weights(),
            !space.isByAttribute());
    return new Regression(
        space,
        gamma,
        embedding.load(examples.table(), (row, gaps, i) -> fills.complete(row, gaps), workers),
        targets,
        workers);
  }

  Regression at(double otherGamma) {
    return new Regression(space, otherGamma, rows, targets, workers);
  }

  /** The fit at any ridge with these rows as the atoms, judged by their leave-one-out error. */
  DoubleFunction<Ridge> onRows(int[] order) {
    Block ordered = rows.select(order);
    double[][] among =
        space.similarities(ordered, space.points(ordered.rows(), workers), gamma, workers);
    return ridge -> Ridge.onRows(among, targets.chosen(order), ridge, workers);
  }

  /** The scores that a fit with some rows as its atoms gives to others. */
  double[][] scores(int[] train, double ridge, int[] test) {
    double[][] coefficients = onRows(train).apply(ridge).coefficients();
    double[] means = targets.chosen(train).means();
    Metric.Points points = space.points(rows.select(train).rows(), workers);
    return Arrays.stream(space.similarities(rows.select(test), points, gamma, workers))
        .map(row -> Ridge.scores(coefficients, means, row))
        .toArray(double[][]::new);
  }

  /** The equations of the seen rows on these atoms, which the other rows judge. */
  Nystroem onAtoms(float[][] atoms, Partition partition) {
    Metric.Points points = space.points(atoms, workers);
    return new Nystroem(
        space.similarities(space.embedding().block(atoms, workers), points, gamma, workers),
        some -> space.similarities(rows.select(some), points, gamma, workers),
        targets,
        partition,
        workers);
  }

  /**
   * Moves a ridge down or up for as long as that lowers the held-out loss. That loss can have a
   * second valley near interpolation, so a far smaller start is tried too.
   */
  static Ridge tuned(DoubleFunction<Ridge> solver, double first) {
    Ridge near = solver.apply(first);
    Ridge far = solver.apply(Math.max(Ridge.LEAST, first / Math.pow(RIDGE_STEP, 3)));
    Ridge start = gains(far, near) ? far : near;
    Ridge best = start;
    for (double step : new double[] {1 / RIDGE_STEP, RIDGE_STEP}) {
      for (Ridge next = solver.apply(best.ridge() * step);
          gains(next, best);
          next = solver.apply(best.ridge() * step)) {
        best = next;
      }
      if (best.ridge() != start.ridge()) {
        break;
      }
    }
    return best;
  }

  private static boolean gains(Ridge next, Ridge best) {
    return next.ridge() >= Ridge.LEAST
        && next.heldOut().loss() < Tuner.LEAST_GAIN * best.heldOut().loss();
  }
}
