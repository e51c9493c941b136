package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.Quadratic;
import java.util.Arrays;

/** Improves the atoms that may move. They stay of unit length. */
final class AtomStep {
  private AtomStep() {}

  /**
   * Changes the atoms in place. One that the step leaves empty becomes uniform and loses its codes.
   *
   * @return the factor by which each atom's codes must grow
   */
  static double[] improve(
      HalfStep solver,
      Statistics statistics,
      Objective objective,
      float[][] atoms,
      Workers workers) {
    int[] free = free(objective.fixed());
    double[] factors = Vectors.ones(atoms.length);
    if (free.length == 0) {
      return factors;
    }
    double[][] gram = new double[free.length][];
    float[][] rhs = new float[free.length][];
    float[][] moving = new float[free.length][];
    double[] codePenalties = new double[free.length];
    for (int p = 0; p < free.length; p++) {
      int j = free[p];
      double[] products = statistics.gram()[j];
      gram[p] =
          free.length == atoms.length
              ? products
              : Arrays.stream(free).mapToDouble(l -> products[l]).toArray();
      rhs[p] =
          free.length == atoms.length
              ? statistics.rhs()[j]
              : withoutFixed(statistics, j, objective.fixed(), atoms);
      moving[p] = atoms[j];
      codePenalties[p] = objective.lambda() * statistics.codeSums()[j];
    }
    double[] grown =
        solver.improveAtoms(
            new Quadratic(gram, rhs, objective.mu(), objective.signedAtoms()),
            codePenalties,
            moving,
            workers);
    for (int p = 0; p < free.length; p++) {
      factors[free[p]] = grown[p];
      if (Vectors.isZero(moving[p])) {
        Arrays.fill(moving[p], (float) (1 / Math.sqrt(moving[p].length)));
        factors[free[p]] = 0;
      }
    }
    return factors;
  }

  private static int[] free(boolean[] fixed) {
    int[] free = new int[fixed.length];
    int count = 0;
    for (int j = 0; j < fixed.length; j++) {
      if (!fixed[j]) {
        free[count++] = j;
      }
    }
    return Arrays.copyOf(free, count);
  }

  /** cⱼ less what the fixed atoms already explain. */
  private static float[] withoutFixed(
      Statistics statistics, int j, boolean[] fixed, float[][] atoms) {
    float[] rhs = statistics.rhs()[j].clone();
    for (int l = 0; l < atoms.length; l++) {
      if (fixed[l]) {
        Vectors.addScaled((float) -statistics.gram()[j][l], atoms[l], rhs);
      }
    }
    return rhs;
  }
}
