package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.internal.host.Pass;
import cnsc.internal.host.Portion;
import cnsc.internal.host.Source;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Totals;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.Gaps;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * Encodes every row of a source that is mostly gaps, and sums each column's own normal equations.
 */
final class ObservedPass implements Pass<ObservedPass.Sums> {
  private static final long serialVersionUID = 1;

  /**
   * Sums over the rows.
   *
   * @param columns for each, over the rows that observe it: the lower triangle of Σ w·gᵀg, then Σ
   *     w·x·g
   */
  record Sums(Totals totals, double[][] columns, double[] codeSums) implements Serializable {}

  private final Dictionary dictionary;
  private final double weightUnit;

  private ObservedPass(Dictionary dictionary, double weightUnit) {
    this.dictionary = dictionary;
    this.weightUnit = weightUnit;
  }

  /** One pass, and a step on the atoms in place. It returns the loss before that step. */
  static double improve(
      Source source, Dictionary dictionary, Objective objective, double weightUnit, int threads) {
    Sums sums = source.run(new ObservedPass(dictionary, weightUnit), threads);
    improve(dictionary, sums, objective);
    return sums.totals().loss();
  }

  private static void improve(Dictionary dictionary, Sums sums, Objective objective) {
    float[][] atoms = dictionary.atoms();
    int r = atoms.length;
    float[][] columns = new float[sums.columns().length][r];
    Vectors.transpose(atoms, 0, columns.length, columns, 0);
    Prior prior =
        Prior.of(
            Arrays.stream(columns)
                .map(column -> new SparseVector(MathArrays.natural(r), column))
                .toList(),
            Vectors.ones(columns.length),
            r,
            requireNonNull(dictionary.prior()).noise());
    ColumnPenalties penalties = new ColumnPenalties(prior, sums.codeSums(), atoms, objective);
    SmallProblem problem = new SmallProblem(penalties.signs(), 0);
    double[][] solved = Arrays.stream(columns).map(Vectors::toDoubles).toArray(double[][]::new);
    for (int c = 0; c < solved.length; c++) {
      Workers.stopIfInterrupted();
      for (int j = 0; j < r; j++) {
        System.arraycopy(sums.columns()[c], triangle(j), problem.gram[j], 0, j + 1);
      }
      System.arraycopy(sums.columns()[c], triangle(r), problem.rhs, 0, r);
      penalties.addTo(problem, c);
      problem.solve(solved[c]);
    }
    double[] lengths = penalties.lengths(solved);
    for (int j = 0; j < r; j++) {
      for (int c = 0; c < solved.length; c++) {
        atoms[j][c] = (float) (solved[c][j] / lengths[j]);
      }
    }
  }

  @Override
  public String title() {
    return "Polishing";
  }

  @Override
  public Sums empty() {
    int r = dictionary.size();
    return new Sums(
        new Totals(r),
        new double[dictionary.preparation().width()][triangle(r) + r],
        new double[r]);
  }

  @Override
  public void add(Portion rows, Sums sums, int threads) {
    int r = dictionary.size();
    float[] weights = Training.weights(rows, weightUnit);
    SparseVector[] observed =
        new Gaps(rows, dictionary.preparation(), dictionary.layout(), weights).observed();
    CodedRows coded;
    try (Workers workers = new Workers(threads)) {
      coded = new Encoder(dictionary, workers).encode(rows, weights, workers);
    }
    sums.totals().add(coded.totals());
    double[] terms = new double[triangle(r) + r];
    for (int i = 0; i < observed.length; i++) {
      double[] code =
          MathArrays.scale(1 / dictionary.preparation().unit(), coded.codes()[i].toArray(r));
      for (int j = 0; j < r && weights[i] > 0; j++) {
        sums.codeSums()[j] += weights[i] * Math.abs(code[j]);
        for (int l = 0; l <= j; l++) {
          terms[triangle(j) + l] = code[j] * code[l];
        }
      }
      for (int t = 0; t < observed[i].columns().length; t++) {
        for (int j = 0; j < r; j++) {
          terms[triangle(r) + j] = observed[i].values()[t] * code[j];
        }
        Vectors.addScaled(weights[i], terms, sums.columns()[observed[i].columns()[t]]);
      }
    }
  }

  @Override
  public void merge(Sums part, Sums sums) {
    sums.totals().add(part.totals());
    Vectors.addScaled(1, part.codeSums(), sums.codeSums());
    for (int c = 0; c < sums.columns().length; c++) {
      Vectors.addScaled(1, part.columns()[c], sums.columns()[c]);
    }
  }

  private static int triangle(int rows) {
    return rows * (rows + 1) / 2;
  }
}
