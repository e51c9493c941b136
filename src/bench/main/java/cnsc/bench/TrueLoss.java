package cnsc.bench;

import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** J / ‖X‖² in double precision, by none of the product's code. */
final class TrueLoss {
  private TrueLoss() {}

  /** The class, if any, must be last. */
  static double of(Instances data, Instances codes, double[][] f, double sparsity) {
    double[][] gram = new double[f.length][f.length];
    for (int j = 0; j < f.length; j++) {
      Instance atom = new DenseInstance(1, f[j]);
      for (int l = 0; l <= j; l++) {
        gram[j][l] = dot(atom, f[l]);
        gram[l][j] = gram[j][l];
      }
    }
    int width = f[0].length;
    double energy = 0;
    double codeSum = 0;
    double fit = 0;
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      for (int t = 0; t < row.numValues() && row.index(t) < width; t++) {
        energy += row.valueSparse(t) * row.valueSparse(t);
      }
      Instance code = codes.get(i);
      for (int t = 0; t < code.numValues() && code.index(t) < f.length; t++) {
        int j = code.index(t);
        double g = code.valueSparse(t);
        fit += g == 0 ? 0 : g * (dot(code, gram[j]) - 2 * dot(row, f[j]));
        codeSum += g * Math.sqrt(gram[j][j]);
      }
    }
    return 1 + (fit + sparsity * Math.sqrt(energy / data.size()) * codeSum) / energy;
  }

  private static double dot(Instance row, double[] vector) {
    double sum = 0;
    for (int t = 0; t < row.numValues() && row.index(t) < vector.length; t++) {
      sum += row.valueSparse(t) * vector[row.index(t)];
    }
    return sum;
  }
}
