package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The codes of a sample of distinct rows.
 *
 * @param codes of unit length
 */
record CodedSample(List<double[]> codes, double[] weights) {
  /** Finding neighbours costs the square of this, so longer data is sampled. */
  private static final int MOST = 6000;

  /** Leaves out the rows whose code is zero. */
  static CodedSample of(Table rows, IntFunction<double[]> codeOfRow, long seed, Workers workers) {
    DistinctRows sample = DistinctRows.of(rows, MOST, seed, workers);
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
  Graph graph(FittedModel model, Workers workers) {
    float[][] metric = Grams.squareRoot(model.dictionary().atoms(), workers);
    double[] toLengths =
        Arrays.stream(model.readout().perLength(model.dictionary()))
            .map(factor -> factor > 0 ? 1 / factor : 0)
            .toArray();
    SparseVector[] scaled = new SparseVector[size()];
    float[][] images = new float[size()][metric.length];
    for (int i = 0; i < size(); i++) {
      double[] lengths = Partition.unit(MathArrays.ebeMultiply(codes.get(i), toLengths));
      scaled[i] = SparseVector.of(Vectors.toFloats(lengths));
      combine(scaled[i], metric, images[i]);
      float inverse = (float) (1 / Math.sqrt(Math.max(Float.MIN_NORMAL, scaled[i].dot(images[i]))));
      Vectors.scale(scaled[i].values(), inverse);
      Vectors.scale(images[i], inverse);
    }
    float[][] byAtom = Products.transposed(images, workers);
    return Graph.of(
        weights,
        workers,
        i -> {
          float[] cosines = new float[size()];
          combine(scaled[i], byAtom, cosines);
          double[] distances = new double[cosines.length];
          for (int j = 0; j < cosines.length; j++) {
            distances[j] = 1 - cosines[j]; // That is half the squared distance.
          }
          return distances;
        });
  }

  private static void combine(SparseVector code, float[][] byAtom, float[] sum) {
    Kernel.gather(
        code.values(), code.columns(), 0, code.columns().length, byAtom, sum, 0, sum.length);
  }
}
