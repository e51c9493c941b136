package cnsc.internal.solve;

import cnsc.internal.math.Kernel;
import cnsc.internal.math.Products;
import cnsc.internal.math.Ranges;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import java.util.Arrays;

/** Minimises over one unknown at a time, vectorised across a tile of columns. */
public record CoordinateDescent(int sweeps) implements Solver {
  @Override
  public void improve(Quadratic problem, float[][] values, Workers workers) {
    Sweep sweep = new Sweep(problem);
    double work = (double) sweeps * problem.size() * problem.size() * problem.columns();
    workers.run(
        Ranges.ofAtMost(Products.TILE, problem.columns()),
        work,
        (from, to, scratch) -> {
          for (int s = 0; s < sweeps; s++) {
            for (int j = 0; j < values.length; j++) {
              sweep.update(j, values, from, to);
            }
          }
        });
  }

  /** A penalty on the atoms' entries depends on their lengths, so it is applied on the sphere. */
  @Override
  public double[] improveAtoms(
      Quadratic problem, double[] codePenalties, float[][] atoms, Workers workers) {
    if (problem.penalty() == 0) {
      return Solver.super.improveAtoms(problem, codePenalties, atoms, workers);
    }
    Sweep sweep = new Sweep(problem);
    Sweep unpenalised =
        new Sweep(new Quadratic(problem.gram(), problem.rhs(), 0, problem.signed()));
    for (int j = 0; j < atoms.length; j++) {
      sweep.update(j, atoms, 0, problem.columns());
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

  /** The update vⱼ ← shrink(bⱼ − Σ_{l≠j} H_jl v_l) / H_jj, with its factors worked out once. */
  private static final class Sweep {
    private final Quadratic problem;
    private final float[][] factors;
    private final int[][] others;
    private final int[] counts;

    Sweep(Quadratic problem) {
      this.problem = problem;
      int r = problem.size();
      factors = new float[r][r];
      others = new int[r][r];
      counts = new int[r];
      for (int j = 0; j < r; j++) {
        double[] row = problem.gram()[j];
        for (int l = 0; l < r; l++) {
          if (l != j && row[l] != 0) {
            factors[j][counts[j]] = (float) (-row[l] / row[j]);
            others[j][counts[j]++] = l;
          }
        }
      }
    }

    void update(int j, float[][] values, int from, int to) {
      float inverse = (float) (1 / problem.gram()[j][j]);
      if (!Float.isFinite(inverse)) {
        return;
      }
      float threshold = (float) (problem.penalty() / 2 * inverse);
      start(problem.rhs()[j], inverse, problem.signed() ? 0 : threshold, values[j], from, to);
      Kernel.BEST.gather(factors[j], others[j], 0, counts[j], values, values[j], from, to);
      if (problem.signed()) {
        shrink(values[j], threshold, from, to);
      } else {
        Vectors.clip(values[j], from, to);
      }
    }

    private static void start(
        float[] rhs, float factor, float threshold, float[] v, int from, int to) {
      for (int i = from; i < to; i++) {
        v[i] = rhs[i] * factor - threshold;
      }
    }

    private static void shrink(float[] v, float threshold, int from, int to) {
      for (int i = from; i < to; i++) {
        v[i] = Vectors.positivePart(v[i] - threshold) - Vectors.positivePart(-v[i] - threshold);
      }
    }
  }
}
