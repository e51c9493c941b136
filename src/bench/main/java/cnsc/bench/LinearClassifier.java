package cnsc.bench;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Ridge regression of the classes' indicators, from rows that come in batches. */
final class LinearClassifier {
  /** The ridges to choose from, as shares of a row's mean squared distance from the mean. */
  private static final double[] RIDGES = {0.003, 0.03, 0.3};

  private final int width;
  private final double[][] moments;
  private double ridge;

  /** The moments are those of a row, a 1 for the intercept, and the indicators. */
  LinearClassifier(int width, int classes) {
    this.width = width;
    moments = new double[width + 1 + classes][width + 1 + classes];
  }

  void add(double[][] rows, int[] labels) {
    float[][] columns = new float[moments.length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      for (int c = 0; c < width; c++) {
        columns[c][i] = (float) rows[i][c];
      }
      columns[width][i] = 1;
      columns[width + 1 + labels[i]][i] = 1;
    }
    try (Workers workers = new Workers(0)) {
      for (int from = 0; from < rows.length; from += 512) {
        int first = from;
        double[][] gram =
            Products.gram(
                Arrays.stream(columns)
                    .map(
                        column ->
                            Arrays.copyOfRange(column, first, Math.min(rows.length, first + 512)))
                    .toArray(float[][]::new),
                null,
                workers);
        IntStream.range(0, gram.length).forEach(c -> Vectors.addScaled(1, gram[c], moments[c]));
      }
    }
  }

  /** Chooses the ridge by the last training rows, and then learns from those too. */
  void addLast(double[][] rows, int[] labels) {
    double count = moments[width][width];
    double spread =
        IntStream.range(0, width)
            .mapToDouble(c -> moments[c][c] / count - Math.pow(moments[width][c] / count, 2))
            .sum();
    double[] right =
        Arrays.stream(RIDGES).map(share -> accuracy(rows, labels, share * spread)).toArray();
    ridge = RIDGES[Vectors.largest(right)] * spread;
    add(rows, labels);
  }

  /** The percentage of rows that it gets right. */
  double accuracy(double[][] rows, int[] labels) {
    return accuracy(rows, labels, ridge);
  }

  private double accuracy(double[][] rows, int[] labels, double penalty) {
    double[][] slopes =
        Arrays.stream(moments)
            .skip(width + 1L)
            .map(sums -> Arrays.copyOf(sums, width + 1))
            .toArray(double[][]::new);
    try (Workers workers = new Workers(0)) {
      double[] ridge =
          IntStream.rangeClosed(0, width).mapToDouble(c -> c < width ? penalty : 0).toArray();
      DenseCholesky.of(Arrays.copyOf(moments, width + 1), ridge, workers)
          .orElseThrow()
          .solve(slopes, workers);
    }
    return 100.0
        * IntStream.range(0, rows.length)
            .filter(
                i ->
                    labels[i]
                        == Vectors.largest(
                            Arrays.stream(slopes)
                                .mapToDouble(
                                    slope -> Vectors.dot(slope, rows[i], width) + slope[width])
                                .toArray()))
            .count()
        / rows.length;
  }
}
