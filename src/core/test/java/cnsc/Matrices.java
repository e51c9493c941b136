package cnsc;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.BlockRealMatrix;

/** Seeded data, and plain double-precision arithmetic against which results are checked. */
public final class Matrices {
  private Matrices() {}

  public static double[][] uniform(int rows, int columns, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> random.doubles(columns).toArray())
        .limit(rows)
        .toArray(double[][]::new);
  }

  /** Uniform values, of which about {@code density} are kept. */
  public static double[][] thinned(int rows, int columns, double density, long seed) {
    double[][] matrix = uniform(rows, columns, seed);
    Random random = new Random(~seed);
    for (double[] row : matrix) {
      Arrays.setAll(row, c -> random.nextDouble() < density ? row[c] : 0);
    }
    return matrix;
  }

  /** Sparse mixes of the atoms, plus uniform noise up to the given size. */
  public static double[][] mixes(double[][] atoms, int rows, double noise, long seed) {
    return noisy(product(thinned(rows, atoms.length, 0.3, seed), atoms), noise, seed + 1);
  }

  public static double[][] noisy(double[][] matrix, double noise, long seed) {
    Random random = new Random(seed);
    return Arrays.stream(matrix)
        .map(row -> Arrays.stream(row).map(x -> x + noise * random.nextDouble()).toArray())
        .toArray(double[][]::new);
  }

  public static double[][] product(double[][] left, double[][] right) {
    return new BlockRealMatrix(left).multiply(new BlockRealMatrix(right)).getData();
  }

  public static double[][] times(double[][] matrix, double factor) {
    return new BlockRealMatrix(matrix).scalarMultiply(factor).getData();
  }

  /**
   * Adds Gaussian noise, which unlike {@link #noisy} brings no background, to nonnegative values.
   */
  public static double[][] jittered(double[][] matrix, double relative, long seed) {
    Random random = new Random(seed);
    return Arrays.stream(matrix)
        .map(
            row ->
                Arrays.stream(row).map(x -> x * (1 + relative * random.nextGaussian())).toArray())
        .toArray(double[][]::new);
  }

  public static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(c -> a[c] * b[c]).sum();
  }

  public static double energy(double[][] matrix) {
    return Arrays.stream(matrix).mapToDouble(row -> dot(row, row)).sum();
  }

  public static double[] residual(double[] row, double[] code, double[][] atoms) {
    double[] residual = row.clone();
    for (int j = 0; j < code.length; j++) {
      for (int c = 0; c < row.length; c++) {
        residual[c] -= code[j] * atoms[j][c];
      }
    }
    return residual;
  }

  /** J / ‖X‖² at the model's codes. */
  public static double loss(Model model, double[][] data) {
    double[][] atoms = model.atoms();
    double sum = 0;
    for (double[] row : data) {
      double[] code = model.encode(row);
      double[] residual = residual(row, code, atoms);
      sum += dot(residual, residual) + model.lambda() * Arrays.stream(code).map(Math::abs).sum();
    }
    return sum / energy(data);
  }

  /** The cosine of the planted atom that is recovered worst. */
  public static double worstMatch(double[][] planted, double[][] found) {
    double worst = 1;
    for (double[] atom : planted) {
      double best = Arrays.stream(found).mapToDouble(other -> dot(atom, other)).max().orElseThrow();
      worst = Math.min(worst, best / Math.sqrt(dot(atom, atom)));
    }
    return worst;
  }

  public static Rows sparse(double[][] matrix) {
    int[][] columns = new int[matrix.length][];
    double[][] values = new double[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      double[] row = matrix[i];
      columns[i] = IntStream.range(0, row.length).filter(c -> row[c] != 0).toArray();
      values[i] = Arrays.stream(columns[i]).mapToDouble(c -> row[c]).toArray();
    }
    return Rows.sparse(matrix[0].length, columns, values);
  }

  public static double[] flat(double[][] matrix) {
    return Arrays.stream(matrix).flatMapToDouble(Arrays::stream).toArray();
  }

  /**
   * At the optimum, the residual's pull on an atom equals λ/2 where its code is nonzero, and is no
   * more elsewhere.
   */
  public static double violation(
      double[] residual, double[] code, double[][] atoms, double lambda, boolean signed) {
    double worst = 0;
    for (int j = 0; j < code.length; j++) {
      double pull = dot(atoms[j], residual);
      double excess =
          code[j] == 0
              ? (signed ? Math.abs(pull) : pull) - lambda / 2
              : Math.abs(pull - Math.signum(code[j]) * lambda / 2);
      worst = signed || code[j] >= 0 ? Math.max(worst, excess) : Double.POSITIVE_INFINITY;
    }
    return worst;
  }
}
