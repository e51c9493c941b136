package cnsc.bench;

import java.util.Map;
import java.util.WeakHashMap;
import org.apache.commons.math3.stat.StatUtils;
import weka.clusterers.SimpleKMeans;
import weka.core.DenseInstance;
import weka.core.EuclideanDistance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SelectedTag;
import weka.core.Utils;

/**
 * SimpleKMeans with k-means++, whose distances and means visit only a row's stored values. Weka's
 * own visit every attribute, which takes hours on text. The clusters are the same.
 */
public final class SparseKMeans extends SimpleKMeans {
  private static final long serialVersionUID = 1;

  @Override
  public void buildClusterer(Instances data) throws Exception {
    setInitializationMethod(new SelectedTag(KMEANS_PLUS_PLUS, TAGS_SELECTION));
    setDontReplaceMissingValues(true);
    setFastDistanceCalc(true);
    setDistanceFunction(new ToCentre());
    super.buildClusterer(data);
  }

  @Override
  protected double[] moveCentroid(int index, Instances members, boolean updateInfo, boolean keep) {
    double[] mean = new double[members.numAttributes()];
    for (Instance row : members) {
      for (int t = 0; t < row.numValues(); t++) {
        mean[row.index(t)] += row.valueSparse(t);
      }
    }
    Utils.normalize(mean, members.size());
    if (keep) {
      m_ClusterCentroids.add(new DenseInstance(1, mean));
    }
    return mean;
  }

  /** ‖c‖² + Σ x·(x − 2c), with each centre c unpacked once. */
  private static final class ToCentre extends EuclideanDistance {
    private static final long serialVersionUID = 1;

    private record Centre(double[] values, double squaredLength) {}

    private final transient Map<Instance, Centre> centres = new WeakHashMap<>();

    @Override
    public double distance(Instance row, Instance centre) {
      Centre known =
          centres.computeIfAbsent(
              centre, c -> new Centre(c.toDoubleArray(), StatUtils.sumSq(c.toDoubleArray())));
      double sum = known.squaredLength();
      for (int t = 0; t < row.numValues(); t++) {
        sum += row.valueSparse(t) * (row.valueSparse(t) - 2 * known.values()[row.index(t)]);
      }
      return Math.sqrt(Math.max(0, sum));
    }

    @Override
    public double distance(Instance row, Instance centre, double cutOff) {
      return distance(row, centre);
    }
  }
}
