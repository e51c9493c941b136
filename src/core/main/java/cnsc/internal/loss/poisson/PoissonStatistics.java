package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.Mask;

/**
 * The statistics of EM for counts. Each atom is given its expected counts N = Σ w·x·g·f/y in each
 * column, and the best entry is N over the exposure: Σ w·g over the rows that observe the column.
 */
final class PoissonStatistics extends Statistics {
  private static final long serialVersionUID = 1;

  /** N by column. While rows are added, it still lacks the factor f. */
  private final float[][] counts;

  /** Σ w·g over the rows that list their gaps, or have none. */
  private final double[] exposures;

  /** By column, what the masks add to that or take from it; empty without gaps. */
  private final double[][] masked;

  private double gain;

  PoissonStatistics(int width, int r, boolean hasGaps, double size) {
    super(0, size, true);
    counts = new float[width][r];
    exposures = new double[r];
    masked = new double[hasGaps ? width : 0][r];
  }

  /** Adds some rows' counts. {@link #addCode} completes each row. */
  void addCounts(CountTile tile, float[][] codes, CountTile.Atoms atoms, Scratch scratch) {
    error += tile.addTo(counts, codes, atoms, scratch);
  }

  /** Adds a row's code, given each atom's sum over its observed columns. */
  void addCode(double weight, float[] code, double[] observed, Mask mask) {
    double[] wide = Vectors.toDoubles(code);
    error += weight * Vectors.dot(wide, observed);
    Vectors.addScaled(mask.listsGaps() ? weight : 0, wide, exposures);
    for (int c : mask.columns()) {
      Vectors.addScaled(mask.sign() * weight, wide, masked[c]);
    }
  }

  /** Adds a complete row, given its deviance and w·x/y in each of its columns. */
  void addRow(double weight, double deviance, int[] columns, float[] ratios, float[] code) {
    error += weight * deviance;
    Kernel.scatter(ratios, columns, 0, columns.length, code, counts, code.length);
    Vectors.addScaled(weight, Vectors.toDoubles(code), exposures);
  }

  /** Takes the rows added so far to have had each column in only a share of their cases. */
  PoissonStatistics observing(float[] shares) {
    for (int c = 0; c < masked.length; c++) {
      Vectors.addScaled(shares[c] - 1, exposures, masked[c]);
    }
    return this;
  }

  /** Completes N after the last row, given the atoms by column. */
  Statistics times(float[][] byColumn) {
    for (int c = 0; c < counts.length; c++) {
      for (int j = 0; j < exposures.length; j++) {
        counts[c][j] *= byColumn[c][j];
      }
    }
    return this;
  }

  @Override
  protected void addSums(Statistics statistics) {
    PoissonStatistics other = (PoissonStatistics) statistics;
    Vectors.addScaled(1, other.exposures, exposures);
    for (int c = 0; c < counts.length; c++) {
      Vectors.addScaled(1, other.counts[c], counts[c]);
    }
    for (int c = 0; c < masked.length; c++) {
      Vectors.addScaled(1, other.masked[c], masked[c]);
    }
  }

  /** The gain of moving a mean m to N is about (N − m)² / (N + m). */
  @Override
  public double[] improveAtoms(Problem problem, int iteration) {
    float[][] byAtom = Products.transposed(counts, problem.workers());
    double[] growth = Vectors.ones(byAtom.length);
    double[] gains = new double[byAtom.length];
    problem
        .workers()
        .run(
            byAtom.length,
            32.0 * byAtom.length * counts.length,
            (j, scratch) -> {
              float[] atom = problem.atoms()[j];
              if (!problem.constraint().fixed().get(j)) {
                for (int c = 0; c < atom.length; c++) {
                  double exposure = exposures[j] + (masked.length > 0 ? masked[c][j] : 0);
                  double change = byAtom[j][c] - exposure * atom[c];
                  gains[j] += change * change / (2 * byAtom[j][c] - change + Double.MIN_NORMAL);
                  atom[c] =
                      exposure > Deviance.FLOOR * exposures[j]
                          ? (float) (byAtom[j][c] / exposure)
                          : 0;
                }
                growth[j] = Vectors.normaliseAtom(atom);
              }
            });
    gain = Vectors.sum(gains);
    return growth;
  }

  @Override
  protected double improvedError(Problem problem) {
    return error - gain;
  }
}
