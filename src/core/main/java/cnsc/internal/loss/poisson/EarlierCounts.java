package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.util.MathArrays;

/**
 * The counts that a model has seen, as one stand-in row for each of its atoms F₀. The stand-ins are
 * A·F₀, where A mixes the atoms as much as the earlier rows did. They are coded anew as the atoms
 * move, so an atom is free to leave wherever the others can rebuild its rows.
 */
final class EarlierCounts implements EarlierRows.StandIn {
  /** Multiplicative steps end when one moves less than this share of the counts among the atoms. */
  private static final double SETTLED = 1e-4;

  private static final int MOST_STEPS = 200;

  private final EarlierRows rows;

  /** For each column, the share of the earlier rows that had it. */
  private final float[] observed;

  /** The stand-ins' observed counts, for earlier rows of weight 1. */
  private final float[][] counts;

  /** The pseudo-inverse of A, which takes the stand-ins' codes to those of the old atoms. */
  private final RealMatrix unmixing;

  private final double[][] codes;

  EarlierCounts(EarlierRows rows, Workers workers) {
    this.rows = rows;
    float[][] old = rows.old().atoms();
    observed =
        Vectors.toFloats(
            IntStream.range(0, old[0].length).mapToDouble(rows.prior()::observedShare).toArray());
    double[][] mixes = mixes(rows);
    counts = new float[old.length][observed.length];
    float[][] seen = new float[old.length][observed.length];
    IntStream.range(0, old.length).forEach(j -> Vectors.addProducts(old[j], observed, seen[j]));
    Products.multiply(mixes, seen, counts, workers);
    unmixing =
        new SingularValueDecomposition(MatrixUtils.createRealMatrix(mixes))
            .getSolver()
            .getInverse();
    codes = new double[old.length][old.length];
    for (int k = 0; k < codes.length; k++) {
      // A multiplicative step cannot leave 0.
      Arrays.fill(codes[k], PoissonLoss.BLUR * Vectors.sum(mixes[k]) / codes.length);
      Vectors.addScaled(1 - PoissonLoss.BLUR, mixes[k], codes[k]);
    }
  }

  /**
   * A, whose rows sum to the mean code and have the codes' second moments. Let T hold the chances
   * that a row's count is of atom l, given that another of its counts is of atom j. Drawing two
   * counts is a step from an atom to a row and a step back, so the stand-ins' shares are √T.
   */
  private static double[][] mixes(EarlierRows rows) {
    double[][] moments = rows.prior().secondMoments(rows.usage());
    int r = moments.length;
    double[] totals =
        Arrays.stream(rows.old().atoms()).mapToDouble(f -> Vectors.absoluteSum(f, null)).toArray();
    // With these factors on both sides, the moments are a symmetric matrix that is similar to T.
    double[] factors = new double[r];
    Arrays.setAll(
        factors,
        j -> moments[j][j] > 0 ? Math.sqrt(totals[j] / Vectors.dot(moments[j], totals)) : 0);
    Eigensystem eigen = Eigensystem.of(r, (j, l) -> factors[j] * moments[j][l] * factors[l]);
    double[][] mixes = new double[r][r];
    for (int j = 0; j < r; j++) {
      double[] root = new double[r];
      for (int e = 0; e < r; e++) {
        double[] vector = eigen.vectors()[e];
        Vectors.addScaled(Math.sqrt(Math.max(0, eigen.values()[e])) * vector[j], vector, root);
      }
      Arrays.setAll(mixes[j], l -> factors[l] > 0 ? Math.max(0, root[l]) / factors[l] : 0);
      MathArrays.scaleInPlace(factors[j] > 0 ? totals[j] / factors[j] : 0, mixes[j]);
    }
    for (int l = 0; l < r; l++) {
      int atom = l;
      double sum = Arrays.stream(mixes).mapToDouble(mix -> mix[atom]).sum();
      for (double[] mix : mixes) {
        mix[l] *= sum > 0 ? rows.prior().mean()[l] / sum : 0;
      }
    }
    return mixes;
  }

  @Override
  public Statistics statistics(Problem problem) {
    Workers workers = problem.workers();
    float[][] atoms = Vectors.copy(problem.atoms());
    for (float[] atom : atoms) {
      for (int c = 0; c < atom.length; c++) {
        atom[c] += PoissonBatch.SMALLEST / atom.length;
      }
    }
    float[][] byColumn = Products.transposed(atoms, workers);
    double[] exposures = Arrays.stream(atoms).mapToDouble(f -> Vectors.dot(f, observed)).toArray();
    float[][] ratios = ratios(atoms, workers);
    boolean moves = true;
    for (int step = 0; step < MOST_STEPS && moves; step++) {
      moves = step(Products.cross(ratios, null, byColumn, workers), exposures);
      ratios = ratios(atoms, workers);
    }
    double[][] mapping = unmixing.multiply(MatrixUtils.createRealMatrix(codes)).getData();
    Arrays.setAll(rows.mapping(), j -> SparseVector.of(Vectors.toFloats(mapping[j])));

    PoissonStatistics sums =
        new PoissonStatistics(observed.length, atoms.length, problem.rows().hasMasks(), 0);
    int[] columns = MathArrays.natural(observed.length);
    for (int k = 0; k < codes.length; k++) {
      double deviance = Vectors.dot(codes[k], exposures);
      for (int c : columns) {
        deviance +=
            ratios[k][c] > 0 ? counts[k][c] * (Math.log(ratios[k][c] / observed[c]) - 1) : 0;
      }
      Vectors.scale(ratios[k], (float) rows.weight());
      sums.addRow(rows.weight(), deviance, columns, ratios[k], Vectors.toFloats(codes[k]));
    }
    return sums.observing(observed).times(byColumn);
  }

  /** Each observed count over its mean in a row without gaps. */
  private float[][] ratios(float[][] atoms, Workers workers) {
    float[][] ratios = new float[counts.length][observed.length];
    Products.multiply(codes, atoms, ratios, workers);
    for (int k = 0; k < ratios.length; k++) {
      for (int c = 0; c < observed.length; c++) {
        ratios[k][c] = counts[k][c] / (ratios[k][c] + Float.MIN_NORMAL);
      }
    }
    return ratios;
  }

  /** Takes Lee and Seung's step on the codes, and says whether they are still moving. */
  private boolean step(double[][] gradients, double[] exposures) {
    double moved = 0;
    double total = 0;
    for (int k = 0; k < codes.length; k++) {
      double least = PoissonBatch.SMALLEST * Vectors.sum(codes[k]);
      for (int j = 0; j < codes.length; j++) {
        double count = codes[k][j] * gradients[k][j];
        moved += Math.abs(count - codes[k][j] * exposures[j]);
        total += count;
        codes[k][j] = Math.max(least, count / exposures[j]);
      }
    }
    return moved > SETTLED * total;
  }
}
