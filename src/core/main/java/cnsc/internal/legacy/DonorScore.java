package cnsc.internal.legacy;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.task.classify.Features;
import cnsc.internal.task.classify.KernelScore;
import cnsc.internal.task.classify.Score;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The score of a classifier that release 3 learned. Its file holds a sample of the training rows,
 * the donors, which lend their values to a row with gaps. The answer is the mean over the fills of
 * the nearest donors.
 */
public final class DonorScore implements Score {
  /** The expected squared difference of two independent values, in variances. */
  private static final double UNKNOWN_DIFFERENCE = 2;

  private final KernelScore kernel;
  private final double[][] rows;
  private final double[] variances;

  /** Takes at least one donor. */
  public DonorScore(KernelScore kernel, double[][] rows) {
    this.kernel = kernel;
    this.rows = rows;
    variances = new double[rows[0].length];
    Arrays.setAll(
        variances,
        c ->
            StatUtils.variance(
                Arrays.stream(rows).mapToDouble(row -> row[c]).filter(Double::isFinite).toArray()));
  }

  public KernelScore kernel() {
    return kernel;
  }

  public double[][] donors() {
    return rows;
  }

  @Override
  public Features features() {
    return kernel.features();
  }

  @Override
  public int size() {
    return kernel.size();
  }

  @Override
  public List<Contribution> reasons(Table row, int output, Workers workers) {
    return kernel.reasons(row, output, workers);
  }

  @Override
  public double[][] of(Table table, Workers workers) {
    double[][] answers = kernel.withMeansInGaps(table, workers);
    for (int i = 0; i < answers.length; i++) {
      double[] row = table.values(i);
      if (Arrays.stream(row).anyMatch(Double::isNaN)) {
        double[][] fills = fills(row);
        Arrays.fill(answers[i], 0);
        for (double[] answer : kernel.withMeansInGaps(new ArrayTable(fills), workers)) {
          Vectors.addScaled(1.0 / fills.length, answer, answers[i]);
        }
      }
    }
    return answers;
  }

  /** A row as each of its √n nearest donors fills it. A gap stays where the donor has one too. */
  private double[][] fills(double[] row) {
    double[] distances = Arrays.stream(rows).mapToDouble(donor -> distance(row, donor)).toArray();
    int count = (int) Math.ceil(Math.sqrt(rows.length));
    // The donors stand class by class, so ties are kept whole: cutting them would favour one class.
    double farthest = Arrays.stream(distances).sorted().toArray()[count - 1];
    return IntStream.range(0, rows.length)
        .filter(d -> !(distances[d] > farthest))
        .mapToObj(
            d ->
                IntStream.range(0, row.length)
                    .mapToDouble(c -> Double.isNaN(row[c]) ? rows[d][c] : row[c])
                    .toArray())
        .toArray(double[][]::new);
  }

  /** The squared distance over a row's observed attributes, each in its own variance. */
  private double distance(double[] values, double[] donor) {
    double sum = 0;
    for (int c = 0; c < values.length; c++) {
      if (variances[c] > 0 && !Double.isNaN(values[c])) {
        double difference = values[c] - donor[c];
        sum += Double.isNaN(donor[c]) ? UNKNOWN_DIFFERENCE : difference * difference / variances[c];
      }
    }
    return sum;
  }
}
