package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Counts with their zeros, held by column. Their sums are dense products, whose vector loops run
 * across the rows, and so are some times as fast as a nonzero at a time.
 *
 * @param counts Σ w·x
 */
record DenseTile(float[][] byColumn, float[] weights, double counts) implements CountTile {
  /** The ratios of so many columns stay in the cache. */
  private static final int PANEL = 128;

  static DenseTile of(SparseVector[] rows, int width, float[] weights) {
    float[][] byColumn = new float[width][rows.length];
    double counts = 0;
    for (int i = 0; i < rows.length; i++) {
      counts += weights[i] * Vectors.absoluteSum(rows[i].values(), null);
      for (int t = 0; t < rows[i].columns().length; t++) {
        byColumn[rows[i].columns()[t]][i] = rows[i].values()[t];
      }
    }
    return new DenseTile(byColumn, weights, counts);
  }

  @Override
  public float[][] gradients(float[][] codes, Atoms atoms, Scratch scratch) {
    int n = codes.length;
    int r = codes[0].length;
    float[][] byAtom = transposed(codes, r);
    float[][] sums = new float[r][n];
    Ranges panels = Ranges.ofAtMost(PANEL, byColumn.length);
    for (int p = 0; p < panels.count(); p++) {
      int first = panels.from(p);
      int count = panels.to(p) - first;
      float[][] ratios = ratios(first, count, byAtom, atoms, scratch);
      Kernel.multiply(atoms.byAtom(), first, r, count, ratios, sums, 0, n);
    }
    return transposed(sums, n);
  }

  @Override
  public double addTo(float[][] sums, float[][] codes, Atoms atoms, Scratch scratch) {
    int n = codes.length;
    int r = codes[0].length;
    float[][] byAtom = transposed(codes, r);
    float[][] weighted = Vectors.weighted(byAtom, weights, 0, n, scratch);
    float[] logs = new float[n];
    float[] logTerms = new float[n];
    Ranges panels = Ranges.ofAtMost(PANEL, byColumn.length);
    for (int p = 0; p < panels.count(); p++) {
      int first = panels.from(p);
      int count = panels.to(p) - first;
      float[][] ratios = ratios(first, count, byAtom, atoms, scratch);
      float[][] byRow = scratch.inputs(n, count);
      Vectors.transpose(ratios, 0, n, byRow, 0);
      float[][] part = new float[r][count];
      Kernel.multiply(weighted, 0, r, n, byRow, part, 0, count);
      for (int c = 0; c < count; c++) {
        Deviance.roughLogs(ratios[c], logs, n);
        Vectors.addProducts(byColumn[first + c], logs, logTerms);
        for (int j = 0; j < r; j++) {
          sums[first + c][j] += part[j][c];
        }
      }
    }
    return Vectors.dot(Vectors.toDoubles(logTerms), Vectors.toDoubles(weights)) - counts;
  }

  /** x/y in so many columns from the first, by column. */
  private float[][] ratios(int first, int count, float[][] codes, Atoms atoms, Scratch scratch) {
    int n = weights.length;
    float[][] ratios = Arrays.copyOf(scratch.zeroSums(count, n), count);
    float[][] factors = Arrays.copyOfRange(atoms.byColumn(), first, first + count);
    Kernel.multiply(factors, 0, count, codes.length, codes, ratios, 0, n);
    for (int c = 0; c < count; c++) {
      divide(byColumn[first + c], ratios[c]);
    }
    return ratios;
  }

  private static void divide(float[] counts, float[] means) {
    for (int i = 0; i < counts.length; i++) {
      means[i] = counts[i] / (means[i] + Float.MIN_NORMAL);
    }
  }

  private static float[][] transposed(float[][] matrix, int columns) {
    float[][] turned = new float[columns][matrix.length];
    Vectors.transpose(matrix, 0, columns, turned, 0);
    return turned;
  }
}
