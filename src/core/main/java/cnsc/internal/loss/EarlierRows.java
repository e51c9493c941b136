package cnsc.internal.loss;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import java.util.stream.IntStream;

/**
 * The rows that a model has seen, as the moments of their codes G on its atoms F₀.
 *
 * @param usage the share of those rows that use each atom
 * @param weight their weight, in the unit of the new rows' weights
 * @param mapping the code of each old atom on the moving atoms, M, which takes their codes to G·M;
 *     a loss that follows the atoms changes it in place
 */
public record EarlierRows(
    Dictionary old, Prior prior, double[] usage, double weight, SparseVector[] mapping) {
  /** E g² / (E g)² among the rows that use an atom, as of a half-normal variable. */
  private static final double SPREAD = Math.PI / 2;

  /** Gauss–Seidel sweeps, which settle the estimated means to far less than their error. */
  private static final int SWEEPS = 50;

  /** What a loss puts in the place of these rows. */
  public interface StandIn {
    /** Brings the mapping up to the present atoms, and returns the rows' statistics on those. */
    Statistics statistics(Problem problem);
  }

  /** Starts with each atom standing for itself. */
  public EarlierRows(Dictionary old, Prior prior, double[] usage, double weight) {
    this(
        old,
        prior,
        usage,
        weight,
        IntStream.range(0, old.size())
            .mapToObj(j -> new SparseVector(new int[] {j}, new float[] {1}))
            .toArray(SparseVector[]::new));
  }

  /** GᵀWG of these rows' codes on the moving atoms. */
  public double[][] codeGram() {
    return Prior.mapped(Vectors.times(weight, prior.secondMoments(usage)), mapping);
  }

  /** Σ w·|g| for each atom. */
  public double[] codeSums() {
    return IntStream.range(0, old.size())
        .mapToDouble(
            j ->
                weight
                    * (old.constraint().signedCodes()
                        ? usage[j] * Math.sqrt(prior.usedSquares()[j] / SPREAD)
                        : prior.mean()[j]))
        .toArray();
  }

  /**
   * The moments of a model that saved none, if its codes were independent. An atom explains
   * E[gⱼ·(H·g)ⱼ] of a row, which is solved for the mean codes.
   */
  public static Prior estimatedPrior(
      Dictionary dictionary, long rows, double loss, double[] shares, double[] usage) {
    double[][] cosines = new AtomViews(dictionary, 1).gram();
    boolean signed = dictionary.constraint().signedCodes();
    double squaredLength = Math.pow(dictionary.typicalLength(), 2);
    int r = cosines.length;
    double[] mean = new double[r];
    for (int step = 0; step < SWEEPS * r; step++) {
      int j = step % r;
      double explained = Math.max(0, shares[j] * (1 - loss) * squaredLength);
      double others = signed ? 0 : Vectors.dot(cosines[j], mean) - cosines[j][j] * mean[j];
      double own = SPREAD / usage[j];
      mean[j] =
          usage[j] > 0
              ? (Math.sqrt(others * others + 4 * own * explained) - others) / (2 * own)
              : 0;
    }
    double[] usedSquares =
        IntStream.range(0, r)
            .mapToDouble(j -> mean[j] > 0 ? SPREAD * Math.pow(mean[j] / usage[j], 2) : 0)
            .toArray();
    double[] centre = signed ? new double[r] : mean;
    double[][] covariance = new double[Dictionary.isLarge(r) ? 0 : r][r];
    for (int j = 0; j < covariance.length; j++) {
      covariance[j][j] = usage[j] * usedSquares[j] - centre[j] * centre[j];
    }
    return new Prior(
        (double) rows,
        centre,
        covariance,
        usedSquares,
        Prior.noise(loss * squaredLength, squaredLength, dictionary.preparation().width(), 0),
        new double[0]);
  }
}
