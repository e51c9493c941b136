package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Eigensystem;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * The codes of a sample of distinct rows.
 *
 * @param codes of unit length
 */
record CodedSample(List<double[]> codes, double[] weights) {
  /** Finding neighbours costs the square of this, so longer data is sampled. */
  private static final int MOST = 6000;

  /** Leaves out the rows whose code is zero. */
  static CodedSample of(Table rows, IntFunction<double[]> codeOfRow, long seed) {
    DistinctRows sample = DistinctRows.of(rows, MOST, seed);
    List<double[]> codes =
        Arrays.stream(sample.indices()).mapToObj(codeOfRow).map(Partition::unit).toList();
    int[] coded =
        IntStream.range(0, sample.size()).filter(i -> !Partition.isZero(codes.get(i))).toArray();
    return new CodedSample(
        Arrays.stream(coded).mapToObj(codes::get).toList(),
        Vectors.picked(sample.weights(), coded));
  }

  int size() {
    return codes.size();
  }

  /** Each code's cluster. */
  int[] labels(Partition partition) {
    return codes.stream().mapToInt(partition::assign).toArray();
  }

  /**
   * The graph of the codes' directions under the metric (FFᵀ)^½. That is halfway between the codes
   * themselves, in which like atoms count as unrelated, and the rebuilt rows, in which what all
   * rows share drowns the rest.
   */
  Graph graph(FittedModel model) {
    RealMatrix metric = metric(model);
    double[][] byAtom = new double[metric.getRowDimension()][size()];
    double[] lengths = new double[size()];
    for (int i = 0; i < size(); i++) {
      double[] image = metric.operate(codes.get(i));
      lengths[i] = Math.sqrt(Math.max(Double.MIN_NORMAL, Vectors.dot(image, codes.get(i))));
      for (int j = 0; j < image.length; j++) {
        byAtom[j][i] = image[j] / lengths[i];
      }
    }
    return Graph.of(
        weights,
        i -> {
          double[] distances = Vectors.ones(size());
          SparseVector code = SparseVector.of(Vectors.toFloats(codes.get(i)));
          for (int j : code.columns()) {
            Vectors.addScaled(-codes.get(i)[j] / lengths[i], byAtom[j], distances);
          }
          return distances; // 1 − cos is half the squared distance.
        });
  }

  private static RealMatrix metric(FittedModel model) {
    float[][] atoms = model.dictionary().atoms();
    Eigensystem eigen = Eigensystem.of(atoms.length, (j, l) -> Vectors.dot(atoms[j], atoms[l]));
    double[] roots =
        Arrays.stream(eigen.values()).map(value -> Math.sqrt(Math.max(0, value))).toArray();
    double[] toLengths =
        Arrays.stream(model.readout().perLength(model.dictionary()))
            .map(factor -> factor > 0 ? 1 / factor : 0)
            .toArray();
    RealMatrix axes =
        new DiagonalMatrix(toLengths)
            .multiply(MatrixUtils.createRealMatrix(eigen.vectors()).transpose());
    return axes.multiply(new DiagonalMatrix(roots).multiply(axes.transpose()));
  }
}
