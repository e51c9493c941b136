package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** One penalised problem after another, each with a Gram matrix of its own. For one thread. */
public final class SmallProblem {

  /** H, of which the caller fills the lower triangle. */
  public final double[][] gram;

  /** b, for the caller to fill. */
  public final double[] rhs;

  private final Signs signs;
  private final double[][] solverGram;
  private final ExactSolver solver;
  private final double[] c;
  private final double[] v;
  private double[] weighted = {};

  public SmallProblem(int size, boolean signed, double typicalLength) {
    signs = new Signs(size, 0, signed);
    gram = new double[signs.size()][signs.size()];
    rhs = new double[signs.size()];

    solverGram = new double[signs.unknowns()][signs.unknowns()];
    solver = new ExactSolver(solverGram, false, typicalLength);
    c = new double[signs.unknowns()];
    v = new double[c.length];
  }

  public void clear() {
    for (double[] row : gram) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(rhs, 0);
  }

  /**
   * Adds so many terms weights[t] · (values[t] − v·uₜ)², given each unknown's entry in every uₜ.
   */
  public void observe(double[][] byUnknown, int count, double[] values, double[] weights) {
    weighted = weighted.length < count ? new double[2 * count] : weighted;
    for (int j = 0; j < rhs.length; j++) {
      double[] entries = byUnknown[j];
      for (int t = 0; t < count; t++) {
        weighted[t] = weights[t] * entries[t];
      }
      rhs[j] += Vectors.dot(weighted, values, count);
      Vectors.addDots(weighted, byUnknown, j + 1, count, gram[j]);
    }
  }

  /** Sets b = H·v + the descent, so that the problem is a quadratic model around v. */
  public void expandAround(double[] v, IntToDoubleFunction descent) {
    for (int j = 0; j < rhs.length; j++) {
      rhs[j] = descent.applyAsDouble(j) + Vectors.dot(gram[j], v, j + 1);
      for (int l = 0; l < j; l++) {
        rhs[l] += gram[j][l] * v[j];
      }
    }
  }

  /** Adds the term factor · (v − centre)·P·(v − centre)ᵀ. */
  public void penalise(double factor, double[][] precision, double[] centre) {
    for (int j = 0; j < rhs.length; j++) {
      Vectors.addScaled(factor, precision[j], gram[j]);
      rhs[j] += factor * Vectors.dot(precision[j], centre);
    }
  }

  /**
   * Overwrites the values with the minimiser under this L1 penalty, which does not depend on them:
   * they are a guess, or all zero.
   */
  public void solve(double[] values, double penalty) {
    Signs penalised = new Signs(rhs.length, penalty, signs.signed());
    for (int j = 0; j < rhs.length; j++) {
      for (int l = 0; l < j; l++) {
        gram[l][j] = gram[j][l];
      }
      penalised.set(j, rhs[j], values[j], c, v);
    }
    signs.gram(gram, solverGram);

    solver.solve(c, v);
    for (int j = 0; j < rhs.length; j++) {
      values[j] = signs.get(j, v);
    }
  }

  /** Problems of many sizes, each made once. Those too large to keep are made anew. */
  public static final class BySize {
    /** Keeping every size up to s takes memory of the order s³. */
    private static final int LARGEST_KEPT = 64;

    private final Map<Integer, SmallProblem> made = new HashMap<>();
    private final boolean signed;
    private final double typicalLength;

    public BySize(boolean signed, double typicalLength) {
      this.signed = signed;
      this.typicalLength = typicalLength;
    }

    public SmallProblem get(int size) {
      if (!made.containsKey(size)) {
        made.keySet().removeIf(other -> other > LARGEST_KEPT);
      }
      return made.computeIfAbsent(size, any -> new SmallProblem(size, signed, typicalLength));
    }
  }

  /**
   * Moves a known entry to the right-hand side, so that the others no longer depend on its
   * solution.
   */
  public void fix(int j, double value) {
    for (int l = 0; l < rhs.length; l++) {
      if (l != j) {
        rhs[l] -= value * gram[Math.max(j, l)][Math.min(j, l)];
        gram[Math.max(j, l)][Math.min(j, l)] = 0;
      }
    }
  }

  /** v·H·v − 2 b·v, from the lower triangle. */
  public double objective(double[] v) {
    double sum = 0;
    for (int j = 0; j < v.length; j++) {
      sum += v[j] * (2 * Vectors.dot(gram[j], v, j) + gram[j][j] * v[j] - 2 * rhs[j]);
    }
    return sum;
  }
}
