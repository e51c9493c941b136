package cnsc.internal.nnls;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Vectors;

/**
 * The NNLS solver of large dictionaries: Lawson and Hanson's method from an empty support, at a
 * cost that follows the support's size s.
 *
 * <p>Each round forms the gradient from s rows of the Gram matrix, in single precision, only to
 * rank the r unknowns. The steepest few join the Cholesky factor, in double precision, if they
 * still descend after those before them. Then the values move to the minimiser on the support. For
 * one thread.
 */
public final class GrowingActiveSet {
  /**
   * The rounding error of a single-precision gradient, as a share of the largest right-hand side.
   */
  private static final double NOISE = 1e-6;

  /**
   * A round that lowers the objective by less than this share of it has only met rounding error.
   */
  private static final double STALLED = 1e-15;

  /** Only a round's first newcomer may have less than this share outside the support's span. */
  private static final double INDEPENDENT = 1e-4;

  /** A round tries this many unknowns, and one more for every two in the support. */
  private static final int FEWEST_CANDIDATES = 3;

  private final float[][] singleGram;
  private final Cholesky support;
  private final Violators violators;
  private final float[] descent;
  private final float[] negated;
  private final int[] members;
  private final double[] values;

  /**
   * L⁻¹·c on the support, whose squared length is how far the minimiser there lowers the objective.
   */
  private final double[] forward;

  private final double[] target;

  /** Takes the Gram matrix in both precisions. */
  public GrowingActiveSet(double[][] gram, float[][] singleGram) {
    this.singleGram = singleGram;
    int r = gram.length;
    support = new Cholesky(gram);
    violators = new Violators(r);
    descent = new float[r];
    negated = new float[r];
    members = new int[r];
    values = new double[r];
    forward = new double[r];
    target = new double[r];
  }

  /**
   * Minimises v·H·v − 2 c·v over v ≥ 0, for c = products − shift, and returns the largest c, or 0.
   *
   * @param longest it gives up when ‖v‖² passes this, as rounding error then decides the ranking
   */
  public double solve(float[] products, double shift, double longest) {
    support.clear();
    int count = violators.find(products, (float) shift, 1);
    double largest = count == 0 ? 0 : products[violators.get(0)] - shift;
    float floor = (float) (shift - NOISE * (largest + shift));
    double gain = 0;
    while (count > 0 && admit(count, products, shift)) {
      double before = gain;
      gain = settle(products, shift);
      if (gain - before <= STALLED * gain || Vectors.dot(values, values, size()) > longest) {
        break;
      }
      count = rank(products, floor);
    }
    return largest;
  }

  /** The size of the support. */
  public int size() {
    return support.size();
  }

  public int member(int position) {
    return support.member(position);
  }

  public double value(int position) {
    return values[position];
  }

  private int rank(float[] products, float floor) {
    int s = support.size();
    for (int p = 0; p < s; p++) {
      members[p] = support.member(p);
      negated[p] = (float) -values[p];
    }
    System.arraycopy(products, 0, descent, 0, descent.length);
    Kernel.gather(negated, members, 0, s, singleGram, descent, 0, descent.length);
    for (int p = 0; p < s; p++) {
      descent[members[p]] = Float.NEGATIVE_INFINITY;
    }
    return violators.find(descent, floor, Math.min(descent.length, FEWEST_CANDIDATES + s / 2));
  }

  /** Tells whether any candidate joined. Its entry of L⁻¹·c has the sign of its descent. */
  private boolean admit(int candidates, float[] products, double shift) {
    int before = support.size();
    for (int rank = 0; rank < candidates; rank++) {
      int j = violators.get(rank);
      int p = support.size();
      if (support.add(j, p == before ? 0 : INDEPENDENT)) {
        values[p] = 0;
        forward[p] = products[j] - shift;
        support.substitute(forward, p);
        if (forward[p] <= 0) {
          support.remove(p);
        }
      }
    }
    return support.size() > before;
  }

  /** Moves to the minimiser on the support, dropping each unknown that reaches zero on the way. */
  private double settle(float[] products, double shift) {
    while (true) {
      int s = support.size();
      System.arraycopy(forward, 0, target, 0, s);
      support.solveUpper(target);
      int blocking = LawsonHanson.advance(values, target, s);
      if (blocking < 0) {
        return Vectors.dot(forward, forward, s);
      }
      support.remove(blocking);
      System.arraycopy(values, blocking + 1, values, blocking, s - blocking - 1);
      for (int p = blocking; p < s - 1; p++) {
        forward[p] = products[support.member(p)] - shift;
        support.substitute(forward, p);
      }
    }
  }
}
