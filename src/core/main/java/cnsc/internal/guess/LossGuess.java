package cnsc.internal.guess;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.CountStep;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.spi.Choices.Loss;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The loss of a fit on known atoms. It is KL if the atoms are distributions and the values are
 * {@link Counts}, or if their noise grows with their mean as that of counts does.
 *
 * @param evidence why, in words
 */
public record LossGuess(Loss loss, String evidence) {
  /** Takes atoms on the rows' attributes, and whether they are distributions on their own ones. */
  public static LossGuess of(NamedAtoms atoms, boolean areDistributions, Table table) {
    if (!areDistributions) {
      return new LossGuess(Loss.SQUARED, "the known atoms are not distributions");
    }
    Table sample = HashSample.of(table, HashSample.FOR_A_VOTE);
    double[][] rows =
        IntStream.range(0, sample.size()).mapToObj(sample::values).toArray(double[][]::new);
    if (!most(rows, CountStep::hasFewNegatives)) {
      return new LossGuess(Loss.SQUARED, "many values are negative");
    }
    Counts counts = Counts.of(sample);
    if (counts.found()) {
      return new LossGuess(Loss.KL, "the known atoms are distributions, and " + counts.evidence());
    }
    return most(rows, row -> noiseGrowsWithMean(row, atoms.values()))
        ? new LossGuess(
            Loss.KL, "the known atoms are distributions, and larger values have more noise")
        : new LossGuess(Loss.SQUARED, "large values have no more noise than small ones");
  }

  private static boolean most(double[][] rows, Predicate<double[]> test) {
    return 2 * Arrays.stream(rows).filter(test).count() > rows.length;
  }

  /**
   * Whether the residuals of a least-squares fit are more likely under a variance that is
   * proportional to the mean than under a constant one. Under variances φ·v with the best φ, the
   * likelihood falls with Σ r²/v times the geometric mean of v.
   */
  private static boolean noiseGrowsWithMean(double[] row, double[][] atoms) {
    int[] observed = IntStream.range(0, row.length).filter(c -> !Double.isNaN(row[c])).toArray();
    double[] values = Vectors.picked(row, observed);
    double[][] seen =
        Arrays.stream(atoms).map(atom -> Vectors.picked(atom, observed)).toArray(double[][]::new);
    SmallProblem problem = new SmallProblem(atoms.length, false, 0);
    problem.observe(seen, values.length, values, Vectors.ones(values.length));
    double[] code = new double[atoms.length];
    problem.solve(code, 0);
    double[] means = new double[values.length];
    for (int j = 0; j < code.length; j++) {
      Vectors.addScaled(code[j], seen[j], means);
    }
    double least = CountStep.LEAST_MEAN * StatUtils.mean(means);
    double[] variances = Arrays.stream(means).map(mean -> mean + least).toArray();
    double constant = 0;
    double growing = 0;
    for (int t = 0; t < values.length; t++) {
      double square = Math.pow(values[t] - means[t], 2);
      constant += square;
      growing += square / variances[t];
    }
    return growing * StatUtils.geometricMean(variances) < constant;
  }
}
