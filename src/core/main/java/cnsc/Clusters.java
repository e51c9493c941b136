package cnsc;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.task.cluster.Centroids;
import cnsc.internal.task.cluster.Clustering;
import cnsc.spi.Refusal;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** A model with a rule that turns its codes into clusters. Immutable. */
public final class Clusters {
  private final Model model;
  private final Clustering clustering;
  private final @Nullable Centroids centroids;
  private final List<Description> descriptions;

  Clusters(Model model, Clustering clustering) {
    this.model = model;
    this.clustering = clustering;
    centroids = Centroids.in(model.fitted()).orElse(null);
    descriptions = clustering.descriptions(model.fitted());
  }

  /** The model that gives the codes. It saves these clusters with itself. */
  public Model model() {
    return model;
  }

  /** The number of clusters: fewer than were asked for if there were fewer distinct codes. */
  public int size() {
    return clustering.size();
  }

  /** The cluster, from 0, of a row of the data. NaN is a gap. */
  public int assignRow(double[] row) {
    return assignCode(model.encode(row));
  }

  /** The cluster, from 0, in which a code has its largest membership. */
  public int assignCode(double[] code) {
    return Vectors.largest(membershipsOfCode(code));
  }

  /** The {@link #membershipsOfCode memberships} of a row of the data. */
  public double[] membershipsOfRow(double[] row) {
    return membershipsOfCode(model.encode(row));
  }

  /**
   * The probability of each cluster, or under STRONGEST its share of the code. An all-zero code
   * gets the clusters' sizes.
   */
  public double[] membershipsOfCode(double[] code) {
    return clustering.memberships(model.fitted().dictionary().requireCode(code));
  }

  /** What sets a cluster, counted from 0, apart. */
  public Description describe(int cluster) {
    return descriptions.get(cluster);
  }

  /** The row that a cluster's mean code stands for, each code taken at unit length. */
  public double[] prototype(int cluster) {
    return model.decode(clustering.meanCodes()[cluster]);
  }

  /** Whether the model has centres and a density. Models of earlier releases have neither. */
  public boolean hasCentres() {
    return centroids != null;
  }

  /** The weight of the training rows in each cluster: their number, if they have no weights. */
  public double[] sizes() {
    return centroids == null
        ? MathArrays.scale((double) model.fitted().report().rows(), clustering.shares())
        : centroids.sizes().clone();
  }

  /** The mean of a cluster's training rows, in the data's units and without their gaps. */
  public double[] centre(int cluster) {
    return centroids().means()[cluster].clone();
  }

  /** The mean of all training rows, in the data's units and without their gaps. */
  public double[] mean() {
    return centroids().overall().clone();
  }

  /**
   * The log density of a row under a mixture with a Gaussian at each centre, whose variances are
   * the attributes' within the clusters. Labels have discrete distributions. NaN marks a gap.
   */
  public double logDensity(double[] row) {
    if (row.length != model.attributes()) {
      throw Refusal.format(
          "The row has %s values and the model %s attributes: give a value for each.",
          row.length, model.attributes());
    }
    return centroids().logDensity(row, model.fitted().dictionary().preparation().zerosAreMissing());
  }

  private Centroids centroids() {
    if (centroids == null) {
      throw new IllegalStateException(
          "The model was saved without centres: cluster the rows anew.");
    }
    return centroids;
  }

  /** A line for each cluster, with its size and description. Its layout may change. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("Cluster    Rows  Share  Description\n");
    for (int c = 0; c < size(); c++) {
      double share = clustering.shares()[c];
      text.append(
          String.format(
              Locale.ROOT,
              "%-7d %7.0f %5.1f%%  %s\n",
              c,
              share * model.fitted().report().rows(),
              100 * share,
              describe(c)));
    }
    return text.toString();
  }
}
