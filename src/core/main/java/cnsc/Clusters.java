package cnsc;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.task.cluster.Clustering;

/** A model with a rule that turns its codes into clusters. Immutable. */
public final class Clusters {
  private final Model model;
  private final Clustering clustering;

  Clusters(Model model, Clustering clustering) {
    this.model = model;
    this.clustering = clustering;
  }

  /** The model that gives the codes. It saves these clusters with itself. */
  public Model model() {
    return model;
  }

  /** The number of clusters: fewer than were asked for if there were fewer distinct codes. */
  public int size() {
    return clustering.size();
  }

  /** A share for each cluster; they sum to 1. An all-zero code gets the clusters' sizes. */
  public double[] memberships(double[] code) {
    return clustering.memberships(model.fitted().dictionary().requireCode(code));
  }

  /** The cluster, from 0, in which a code has its largest membership. */
  public int assign(double[] code) {
    return Vectors.largest(memberships(code));
  }

  /** The row that a cluster's mean code stands for, each code taken at unit length. */
  public double[] prototype(int cluster) {
    return model.decode(clustering.meanCodes()[cluster]);
  }

  /** A line for each cluster, with its size and top attributes. Its layout may change. */
  @Override
  public String toString() {
    return clustering.describe(model.fitted());
  }
}
