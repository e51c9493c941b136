package cnsc.internal.nnls;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Hierarchical alternating least squares (HALS): minimises over one unknown at a time, vectorised
 * across a tile of columns.
 *
 * <p>Each sweep takes the unknowns in a new random order. Nonnegative atoms are all positively
 * correlated, which is the case in which a fixed order is slowest (Lee and Wright, 2019).
 *
 * @param sweeps the most passes over the unknowns
 * @param enough a tile is done when a sweep moves it by this share of what the first sweep did
 * @param seed of the orders
 */
public record CoordinateDescent(int sweeps, double enough, long seed) implements HalfStep {
  @Override
  public void improve(Quadratic problem, float[][] values, Workers workers) {
    CoordinateUpdate update = new CoordinateUpdate(problem);
    int[][] orders = new int[sweeps][];
    SplittableRandom random = new SplittableRandom(seed);
    for (int s = 0; s < sweeps; s++) {
      orders[s] = shuffled(problem.size(), random);
    }
    workers.run(
        Ranges.ofAtMost(Products.TILE, problem.columns()),
        (double) sweeps * problem.size() * problem.size() * problem.columns(),
        (from, to, scratch) -> {
          double first = update.run(orders[0], values, from, to);
          double moved = first;
          for (int s = 1; s < sweeps && moved >= enough * enough * first; s++) {
            moved = update.run(orders[s], values, from, to);
          }
        });
  }

  private static int[] shuffled(int size, SplittableRandom random) {
    int[] order = new int[size];
    for (int j = 0; j < size; j++) {
      int place = random.nextInt(j + 1);
      order[j] = order[place];
      order[place] = j;
    }
    return order;
  }

  /** A penalty on the atoms' entries depends on their lengths, so it is applied on the sphere. */
  @Override
  public double[] improveAtoms(
      Quadratic problem, double[] codePenalties, float[][] atoms, Workers workers) {
    if (problem.penalty() == 0) {
      return HalfStep.super.improveAtoms(problem, codePenalties, atoms, workers);
    }
    CoordinateUpdate update = new CoordinateUpdate(problem);
    CoordinateUpdate unpenalised =
        new CoordinateUpdate(new Quadratic(problem.gram(), problem.rhs(), 0, problem.signed()));
    for (int j : shuffled(atoms.length, new SplittableRandom(seed))) {
      update.update(j, atoms, 0, problem.columns());
      if (Vectors.normalise(atoms[j]) == 0) {
        // The penalty outweighs every entry; then the best unit vector has only the strongest.
        unpenalised.update(j, atoms, 0, problem.columns());
        keepStrongest(atoms[j]);
      }
    }
    return Vectors.ones(atoms.length);
  }

  private static void keepStrongest(float[] atom) {
    int strongest = 0;
    for (int c = 1; c < atom.length; c++) {
      strongest = Math.abs(atom[c]) > Math.abs(atom[strongest]) ? c : strongest;
    }
    float sign = Math.signum(atom[strongest]);
    Arrays.fill(atom, 0);
    atom[strongest] = sign;
  }
}
