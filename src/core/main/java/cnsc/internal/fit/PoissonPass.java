package cnsc.internal.fit;

import cnsc.internal.host.Pass;
import cnsc.internal.host.Portion;
import cnsc.internal.host.Source;
import cnsc.internal.linalg.Deviance;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Totals;
import cnsc.internal.prepare.Gaps;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * Encodes every row of a source of counts, and sums both sides of the atoms' multiplicative step.
 */
final class PoissonPass implements Pass<PoissonPass.Sums> {
  private static final long serialVersionUID = 1;

  /**
   * Sums over the rows.
   *
   * @param pulls Σ w·g·x/y, for each column
   * @param sums Σ w·g over the rows with a gap in each column, and last over all rows
   */
  record Sums(Totals totals, double[][] pulls, double[][] sums) implements Serializable {}

  /**
   * The least sum of an atom over attributes that it lacks: far above the floor of the means, and
   * far below a count.
   */
  private static final float SEED = 1e-4f;

  private final Dictionary dictionary;
  private final double weightUnit;

  private PoissonPass(Dictionary dictionary, double weightUnit) {
    this.dictionary = dictionary;
    this.weightUnit = weightUnit;
  }

  /** One pass, and a step on the atoms in place. It returns the loss before that step. */
  static double improve(
      Source source, Dictionary dictionary, Objective objective, double weightUnit, int threads) {
    float[][] atoms = dictionary.atoms();
    int width = atoms[0].length;
    // An attribute that the sample lacked is zero in every atom, and could never grow.
    IntStream.range(0, atoms.length)
        .filter(j -> !objective.fixed()[j])
        .forEach(
            j -> {
              for (int c = 0; c < width; c++) {
                atoms[j][c] = Math.max(atoms[j][c], SEED / width);
              }
            });
    Sums sums = source.run(new PoissonPass(dictionary, weightUnit), threads);
    for (int j = 0; j < atoms.length; j++) {
      if (!objective.fixed()[j] && sums.sums()[width][j] > 0) {
        for (int c = 0; c < width; c++) {
          atoms[j][c] *=
              (float)
                  (sums.pulls()[c][j]
                      / Math.max(
                          Deviance.FLOOR * sums.sums()[width][j],
                          sums.sums()[width][j] - sums.sums()[c][j]));
        }
        Vectors.normalise(atoms[j]);
      }
    }
    return sums.totals().loss();
  }

  @Override
  public String title() {
    return "Polishing";
  }

  @Override
  public Sums empty() {
    int width = dictionary.preparation().width();
    return new Sums(
        new Totals(dictionary.size()),
        new double[width][dictionary.size()],
        new double[width + 1][dictionary.size()]);
  }

  @Override
  public void add(Portion rows, Sums sums, int threads) {
    float[] weights = Training.weights(rows, weightUnit);
    SparseVector[] counts =
        new Gaps(rows, dictionary.preparation(), dictionary.layout(), weights).nonzerosAndGaps();
    CodedRows coded;
    try (Workers workers = new Workers(threads)) {
      coded = new Encoder(dictionary, workers).encode(rows, weights, workers);
    }
    sums.totals().add(coded.totals());
    for (int i = 0; i < counts.length; i++) {
      if (weights[i] > 0) {
        add(counts[i], coded.codes()[i], weights[i], sums);
      }
    }
  }

  private void add(SparseVector row, Code code, double weight, Sums sums) {
    double unit = dictionary.preparation().unit();
    SparseVector rounded = code.rounded(unit);
    rounded.addTo(weight, sums.sums()[sums.pulls().length]);
    for (int t = 0; t < row.columns().length; t++) {
      int column = row.columns()[t];
      double mean = code.mix(dictionary.atoms(), column) / unit;
      if (Float.isNaN(row.values()[t])) {
        rounded.addTo(weight, sums.sums()[column]);
      } else if (mean > 0) {
        rounded.addTo(weight * row.values()[t] / mean, sums.pulls()[column]);
      }
    }
  }

  @Override
  public void merge(Sums part, Sums sums) {
    sums.totals().add(part.totals());
    for (int c = 0; c < sums.pulls().length; c++) {
      Vectors.addScaled(1, part.pulls()[c], sums.pulls()[c]);
    }
    for (int c = 0; c < sums.sums().length; c++) {
      Vectors.addScaled(1, part.sums()[c], sums.sums()[c]);
    }
  }
}
