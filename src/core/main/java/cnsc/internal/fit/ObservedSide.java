package cnsc.internal.fit;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Prior;
import cnsc.internal.nnls.Signs;
import cnsc.internal.nnls.SmallProblem;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The codes, or the atoms' columns, of a fit on observed values alone. Each line of the table has a
 * vector, with a Gaussian prior that all lines share.
 */
final class ObservedSide {
  private static final int LINES_PER_TASK = 512;

  /** About so many lines estimate the mean covariance of a vector about its estimate. */
  private static final int PROBES = 1024;

  /** Each line's observed values, by their places on the other side. */
  private final SparseVector[] lines;

  private final double[] weights;
  private final double observed;
  final double[][] vectors;

  /**
   * The covariance of a vector about its estimate, over σ²: the mean over lines, and that over
   * observed values.
   */
  private double[][] doubt;

  private double[][] doubtOfValues;

  /** The vectors' weighted degrees of freedom, Σ w·tr(H·(H + P)⁻¹). */
  private double fitted;

  ObservedSide(SparseVector[] lines, double[] weights, int r) {
    this.lines = lines;
    this.weights = weights;
    observed = Arrays.stream(lines).mapToDouble(line -> line.columns().length).sum();
    vectors = new double[lines.length][r];
    doubt = new double[r][r];
    doubtOfValues = doubt;
  }

  /** The moments of the vectors of all lines that have values, with their doubt. */
  Prior prior(double noise) {
    int r = doubt.length;
    int[] used =
        IntStream.range(0, lines.length).filter(i -> lines[i].columns().length > 0).toArray();
    int[] probes =
        IntStream.range(0, used.length)
            .filter(p -> p % (used.length / (2 * Priors.ROWS) + 1) == 0)
            .map(p -> used[p])
            .toArray();
    List<SparseVector> values =
        Arrays.stream(probes)
            .mapToObj(i -> new SparseVector(MathArrays.natural(r), Vectors.toFloats(vectors[i])))
            .toList();
    return Prior.of(values, Vectors.picked(weights, probes), r, noise).widened(times(noise, doubt));
  }

  /**
   * Solves for each vector, given the other side's.
   *
   * @param noise σ², which scales the other side's doubt; 0 takes its vectors as certain
   * @param penalties adds a line's prior and penalties to its problem
   */
  void solve(
      ObservedSide other,
      double noise,
      Signs signs,
      ObjIntConsumer<SmallProblem> penalties,
      Workers workers) {
    int r = doubt.length;
    Ranges ranges = Ranges.ofAtMost(LINES_PER_TASK, lines.length).limit(16);
    double[][][][] sums = new double[ranges.count()][2][r][r];
    double[][] totals = new double[ranges.count()][3];
    int stride = lines.length / PROBES + 1;
    workers.run(
        ranges.count(),
        4.0 * r * r * (observed + (double) r * lines.length),
        (task, scratch) -> {
          SmallProblem problem = new SmallProblem(signs, 0);
          for (int i = ranges.from(task); i < ranges.to(task); i++) {
            workers.stopIfCallerInterrupted();
            double weight = other.observe(lines[i], noise, problem);
            double[][] data =
                i % stride == 0 && weight > 0
                    ? Arrays.stream(problem.gram).map(double[]::clone).toArray(double[][]::new)
                    : null;
            penalties.accept(problem, i);
            problem.solve(vectors[i]);
            if (data != null) {
              double[][] inverse = Cholesky.inverse(problem.gram);
              add(weights[i], inverse, sums[task][0]);
              add(weights[i] * weight, inverse, sums[task][1]);
              totals[task][0] += weights[i];
              totals[task][2] += weights[i] * trace(data, inverse);
              totals[task][1] += weights[i] * weight;
            }
          }
        });
    fitted = stride * Arrays.stream(totals).mapToDouble(all -> all[2]).sum();
    doubt = mean(sums, totals, 0);
    doubtOfValues = mean(sums, totals, 1);
  }

  /**
   * Sets a problem to the squared error of a line of the other side, and returns its values'
   * weight.
   */
  private double observe(SparseVector line, double noise, SmallProblem problem) {
    problem.clear();
    double[] own = Vectors.picked(weights, line.columns());
    double weight = Vectors.sum(own);
    problem.observe(vectors, line.columns(), Vectors.toDoubles(line.values()), own);
    problem.penalise(weight * noise, doubtOfValues, null);
    return weight;
  }

  double fitted() {
    return fitted;
  }

  /** tr(A·B) for symmetric matrices, from A's lower triangle. */
  private static double trace(double[][] lower, double[][] full) {
    double sum = 0;
    for (int j = 0; j < full.length; j++) {
      sum += 2 * Vectors.dot(lower[j], full[j], j) + lower[j][j] * full[j][j];
    }
    return sum;
  }

  /** The weighted squared error of all observed values. */
  double error(ObservedSide other, Workers workers) {
    Ranges ranges = Ranges.ofAtMost(LINES_PER_TASK, lines.length).limit(16);
    double[] sums = new double[ranges.count()];
    workers.run(
        sums.length,
        8 * observed * doubt.length,
        (task, scratch) -> {
          double sum = 0;
          for (int i = ranges.from(task); i < ranges.to(task); i++) {
            for (int t = 0; t < lines[i].columns().length; t++) {
              double error =
                  lines[i].values()[t]
                      - Vectors.dot(vectors[i], other.vectors[lines[i].columns()[t]]);
              sum += weights[i] * error * error;
            }
          }
          sums[task] = sum;
        });
    return Vectors.sum(sums);
  }

  /** Σ wᵢ·term(vᵢⱼ) for each j. */
  double[] sums(DoubleUnaryOperator term) {
    double[] sums = new double[doubt.length];
    for (int i = 0; i < vectors.length; i++) {
      for (int j = 0; j < sums.length; j++) {
        sums[j] += weights[i] * term.applyAsDouble(vectors[i][j]);
      }
    }
    return sums;
  }

  /** Multiplies entry j of every vector by a factor. */
  void scale(double[] factors) {
    for (double[] vector : vectors) {
      for (int j = 0; j < factors.length; j++) {
        vector[j] *= factors[j];
      }
    }
    doubt = scaled(doubt, factors);
    doubtOfValues = scaled(doubtOfValues, factors);
  }

  private static double[][] scaled(double[][] matrix, double[] factors) {
    double[][] scaled = new double[matrix.length][];
    Arrays.setAll(
        scaled, j -> MathArrays.scale(factors[j], MathArrays.ebeMultiply(matrix[j], factors)));
    return scaled;
  }

  private static double[][] times(double factor, double[][] matrix) {
    return Arrays.stream(matrix).map(row -> MathArrays.scale(factor, row)).toArray(double[][]::new);
  }

  private static void add(double factor, double[][] matrix, double[][] sum) {
    for (int j = 0; j < sum.length; j++) {
      Vectors.addScaled(factor, matrix[j], sum[j]);
    }
  }

  private double[][] mean(double[][][][] sums, double[][] totals, int kind) {
    double total = Arrays.stream(totals).mapToDouble(both -> both[kind]).sum();
    double[][] mean = new double[doubt.length][doubt.length];
    Arrays.stream(sums).forEach(both -> add(total > 0 ? 1 / total : 0, both[kind], mean));
    return mean;
  }
}
