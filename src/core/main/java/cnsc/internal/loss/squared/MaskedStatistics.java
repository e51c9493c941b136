package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.Preparation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Each column's own normal equations, over the rows that observe it. In memory a column's Gram
 * matrix is formed only when it is solved; a pass holds the lower triangles of all.
 */
final class MaskedStatistics extends Statistics {
  private static final long serialVersionUID = 1;

  /**
   * How the columns of the atoms are shrunk toward their mean.
   *
   * @param noise σ²
   * @param earlier the columns' posteriors in the last step, which widen their prior
   * @param next takes the posteriors of this step, if they are wanted
   */
  record Shrinkage(double noise, Posterior earlier, @Nullable Posterior next)
      implements Serializable {}

  private final float[][] rhs;
  private final double[] codeSums;
  private final double[] columnWeights;
  private final Shrinkage shrinkage;
  private double weight;
  private double[][] triangles = {};
  private transient MaskedColumns.@Nullable ColumnGrams unformed;
  private double gain;

  MaskedStatistics(
      double error,
      SquaredStatistics sums,
      MaskedColumns.ColumnGrams grams,
      double[] columnWeights,
      double weight,
      Shrinkage shrinkage) {
    super(error, sums.size(), true);
    rhs = sums.rhs;
    codeSums = sums.codeSums;
    unformed = grams;
    this.columnWeights = columnWeights.clone();
    this.weight = weight;
    this.shrinkage = shrinkage;
  }

  /** These statistics, with the cost by which their marginal loss exceeds the error. */
  Statistics withMarginalLoss(double marginal) {
    priorCost = marginal - error;
    return this;
  }

  /**
   * The statistics of an update's earlier rows, given those that they would have without gaps. Each
   * column keeps the share of the rows that had its attribute. A model of ratings in format 2 has
   * no such shares, and takes that of the new rows.
   */
  static Statistics ofEarlierRows(Problem problem, SquaredStatistics complete, EarlierRows rows) {
    Preparation preparation = problem.rows().preparation();
    boolean unknown =
        preparation.zerosAreMissing()
            && Arrays.stream(rows.prior().observed()).allMatch(share -> share == 0 || share == 1);
    double level = unknown ? problem.rows().observedShare() : 1;
    double[] shares = new double[preparation.width()];
    Arrays.setAll(shares, c -> level * rows.prior().observedShare(preparation.attributeOf(c)));
    for (float[] row : complete.rhs) {
      for (int c = 0; c < row.length; c++) {
        row[c] *= (float) shares[c];
      }
    }
    double share = StatUtils.mean(shares);
    MaskedColumns.ColumnGrams grams =
        (column, gram) -> {
          for (int j = 0; j < gram.length; j++) {
            Vectors.addScaled(shares[column], complete.gram[j], gram[j]);
          }
        };
    MaskedStatistics earlier =
        new MaskedStatistics(
            share * complete.error(),
            complete,
            grams,
            MathArrays.scale(rows.weight(), shares),
            rows.weight(),
            new Shrinkage(0, new Posterior(problem.size()), null));
    earlier.size *= share;
    return earlier;
  }

  @Override
  protected void addSums(Statistics statistics) {
    MaskedStatistics other = (MaskedStatistics) statistics;
    weight += other.weight;
    Vectors.addScaled(1, other.columnWeights, columnWeights);
    Vectors.addScaled(1, other.codeSums, codeSums);
    for (int j = 0; j < rhs.length; j++) {
      Vectors.addScaled(1, other.rhs[j], rhs[j]);
    }
    MaskedColumns.ColumnGrams before = unformed;
    unformed =
        (column, gram) -> {
          if (before != null) {
            before.addTo(column, gram);
          }
          other.addGram(column, gram);
        };
  }

  /** Adds at least the lower triangle of a column's Gram matrix. */
  private void addGram(int column, double[][] gram) {
    if (unformed != null) {
      unformed.addTo(column, gram);
    }
    for (int j = 0, at = 0; j < gram.length && triangles.length > 0; j++) {
      for (int l = 0; l <= j; l++) {
        gram[j][l] += triangles[column][at++];
      }
    }
  }

  @Override
  public void detach() {
    int r = rhs.length;
    double[][] formed =
        triangles.length > 0 ? triangles : new double[columnWeights.length][r * (r + 1) / 2];
    for (int c = 0; c < formed.length; c++) {
      double[][] gram = new double[r][r];
      addGram(c, gram);
      for (int j = 0; j < r; j++) {
        System.arraycopy(gram[j], 0, formed[c], j * (j + 1) / 2, j + 1);
      }
    }
    triangles = formed;
    unformed = null;
  }

  @Override
  public double[] improveAtoms(Problem problem, int iteration) {
    float[][] atoms = problem.atoms();
    float[][] byColumn = Products.transposed(atoms, problem.workers());
    Prior prior =
        Prior.of(
                Arrays.stream(byColumn).map(SparseVector::of).toList(),
                Arrays.stream(columnWeights).map(own -> own > 0 ? 1 : Double.MIN_NORMAL).toArray(),
                problem.dictionary(),
                shrinkage.noise())
            .widened(shrinkage.earlier().meanCovariance(shrinkage.noise()));
    Ranges ranges = Posterior.parts(byColumn.length);
    Posterior[] parts = new Posterior[ranges.count()];
    double[] gains = new double[byColumn.length];
    problem
        .workers()
        .run(
            parts.length,
            50.0 * atoms.length * atoms.length * (byColumn.length + weight),
            (part, scratch) -> {
              SmallProblem equations =
                  new SmallProblem(atoms.length, problem.constraint().signedAtoms(), 0);
              double[][] precision = prior.precision();
              parts[part] = new Posterior(atoms.length);
              double logOfPrior = Cholesky.logDeterminant(precision);
              for (int c = ranges.from(part); c < ranges.to(part); c++) {
                problem.workers().stopIfCallerInterrupted();
                // A column's prior counts as much as the column is missing, so a complete one has
                // none.
                double missing = Math.max(0, 1 - columnWeights[c] / weight);
                equations.clear();
                equations.penalise(missing, precision, prior.centre());
                gains[c] = solve(c, equations, byColumn[c], problem.constraint());
                if (shrinkage.next() != null && columnWeights[c] > 0 && missing > 0) {
                  parts[part].addPenalty(
                      missing, Vectors.toDoubles(byColumn[c]), prior.centre(), precision);
                }
                if (shrinkage.next() != null
                    && columnWeights[c] > 0
                    && Posterior.probes(c, gains.length) > 0) {
                  parts[part].add(
                      Posterior.probes(c, gains.length),
                      columnWeights[c],
                      Cholesky.inverse(equations.gram),
                      Vectors.times(missing, precision));
                  parts[part].addInformation(
                      Posterior.probes(c, gains.length),
                      missing > 0
                          ? Cholesky.logDeterminant(equations.gram)
                              - logOfPrior
                              - atoms.length * Math.log(missing)
                          : 0);
                }
              }
            });
    if (shrinkage.next() != null) {
      shrinkage.next().addAll(parts);
    }
    gain = Vectors.sum(gains);
    Vectors.transpose(byColumn, 0, atoms.length, atoms, 0);
    return IntStream.range(0, atoms.length)
        .mapToDouble(j -> problem.constraint().fixed().get(j) ? 1 : Vectors.normaliseAtom(atoms[j]))
        .toArray();
  }

  /**
   * Completes a column's equations, solves them in place, and returns the gain. The penalty on the
   * codes is a ridge here, as in {@link HalfStep#improveAtoms}.
   */
  private double solve(int c, SmallProblem equations, float[] column, Constraint constraint) {
    double[][] gram = equations.gram;
    addGram(c, gram);
    for (int j = 0; j < column.length; j++) {
      gram[j][j] += constraint.lambda() * codeSums[j] / 2 + Float.MIN_NORMAL;
      equations.rhs[j] += rhs[j][c];
    }
    constraint.fixed().stream().forEach(j -> equations.fix(j, column[j]));
    double[] values = Vectors.toDoubles(column);
    double before = equations.objective(values);
    equations.solve(values, constraint.mu());
    for (int j = 0; j < column.length; j++) {
      column[j] = constraint.fixed().get(j) ? column[j] : (float) values[j];
    }
    return before - equations.objective(Vectors.toDoubles(column));
  }

  @Override
  protected double improvedError(Problem problem) {
    return error - gain;
  }
}
