package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;

/**
 * Counts by their nonzeros, each of which costs r multiply-adds in a sum.
 *
 * @param heavy whether a row has so many counts that single precision would lose its deviance
 */
record SparseTile(SparseVector[] rows, float[] weights, boolean heavy) implements CountTile {
  @Override
  public float[][] gradients(float[][] codes, Atoms atoms, Scratch scratch) {
    int r = atoms.totals().length;
    float[][] gradients = new float[rows.length][r];
    for (int i = 0; i < rows.length; i++) {
      int[] columns = rows[i].columns();
      float[] ratios = ratios(rows[i], codes[i], atoms, scratch);
      Kernel.gather(ratios, columns, 0, columns.length, atoms.byColumn(), gradients[i], 0, r);
    }
    return gradients;
  }

  @Override
  public double addTo(float[][] sums, float[][] codes, Atoms atoms, Scratch scratch) {
    double total = 0;
    for (int i = 0; i < rows.length; i++) {
      int[] columns = rows[i].columns();
      float[] counts = rows[i].values();
      float[] ratios = ratios(rows[i], codes[i], atoms, scratch);
      double logTerms = 0;
      if (heavy) {
        for (int t = 0; t < counts.length; t++) {
          logTerms +=
              counts[t] * Math.log(counts[t] / exactMean(codes[i], atoms.byColumn()[columns[t]]));
        }
      } else {
        float[] logs = scratch.factors(1, ratios.length)[0];
        Deviance.roughLogs(ratios, logs, counts.length);
        logTerms = Vectors.dot(counts, logs);
      }
      total += weights[i] * (logTerms - Vectors.absoluteSum(counts, null));
      for (int t = 0; t < counts.length; t++) {
        ratios[t] *= weights[i];
      }
      Kernel.scatter(ratios, columns, 0, columns.length, codes[i], sums, codes[i].length);
    }
    return total;
  }

  private static double exactMean(float[] code, float[] column) {
    return Vectors.dot(Vectors.toDoubles(code), Vectors.toDoubles(column));
  }

  /** x/y at each nonzero. */
  private static float[] ratios(SparseVector row, float[] code, Atoms atoms, Scratch scratch) {
    float[] ratios = scratch.inputs(1, atoms.byColumn().length + 3)[0];
    meansAt(row.columns(), code, atoms.byColumn(), ratios);
    float[] counts = row.values();
    for (int t = 0; t < counts.length; t++) {
      ratios[t] = counts[t] / ratios[t];
    }
    return ratios;
  }

  /**
   * Sets y at some columns. It takes four at once, which then come from memory together, and whose
   * sums do not wait for each other.
   */
  private static void meansAt(int[] columns, float[] code, float[][] byColumn, float[] means) {
    int last = columns.length - 1;
    for (int t = 0; t <= last; t += 4) {
      float[] a = byColumn[columns[t]];
      float[] b = byColumn[columns[Math.min(t + 1, last)]];
      float[] c = byColumn[columns[Math.min(t + 2, last)]];
      float[] d = byColumn[columns[Math.min(t + 3, last)]];
      float meanA = Float.MIN_NORMAL;
      float meanB = meanA;
      float meanC = meanA;
      float meanD = meanA;
      for (int j = 0; j < code.length; j++) {
        meanA += code[j] * a[j];
        meanB += code[j] * b[j];
        meanC += code[j] * c[j];
        meanD += code[j] * d[j];
      }
      means[t] = meanA;
      means[t + 1] = meanB;
      means[t + 2] = meanC;
      means[t + 3] = meanD;
    }
  }
}
