package cnsc.internal.nnls;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * The HALS update (Cichocki and Phan, 2009), vⱼ ← shrink(bⱼ − Σ_{l≠j} H_jl v_l) / H_jj, with its
 * factors worked out once.
 */
final class CoordinateUpdate {

  private final Quadratic problem;
  private final float[][] factors;
  private final int[][] others;

  CoordinateUpdate(Quadratic problem) {
    this.problem = problem;
    int r = problem.size();
    factors = new float[r][];
    others = new int[r][];
    float[] ratios = new float[r];
    int[] places = new int[r];
    for (int j = 0; j < r; j++) {
      double[] row = problem.gram()[j];
      double scale = -1 / row[j];
      int count = 0;
      for (int l = 0; l < r; l++) {
        ratios[count] = (float) (row[l] * scale);
        places[count] = l;
        count += l == j ? 0 : Vectors.oneIfNonzero(ratios[count]);
      }
      factors[j] = Arrays.copyOf(ratios, count);
      others[j] = Arrays.copyOf(places, count);
    }
  }

  /** Updates each unknown once, and returns Σ Hⱼⱼ·(change of vⱼ)² over the columns. */
  double run(int[] order, float[][] values, int from, int to) {
    float[] before = new float[to - from];
    float[] change = new float[before.length];
    float[] moved = new float[before.length];
    for (int j : order) {
      System.arraycopy(values[j], from, before, 0, before.length);
      update(j, values, from, to);
      System.arraycopy(values[j], from, change, 0, change.length);
      Vectors.addScaled(-1, before, change);
      Vectors.addSquares((float) problem.gram()[j][j], change, moved);
    }
    return Vectors.absoluteSum(moved, null);
  }

  void update(int j, float[][] values, int from, int to) {
    float inverse = (float) (1 / problem.gram()[j][j]);
    if (!Float.isFinite(inverse)) {
      return;
    }
    float threshold = (float) (problem.penalty() / 2 * inverse);
    start(problem.rhs()[j], inverse, problem.signed() ? 0 : threshold, values[j], from, to);
    Kernel.gather(factors[j], others[j], 0, others[j].length, values, values[j], from, to);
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
