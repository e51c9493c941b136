package cnsc;

import cnsc.internal.cluster.Clustering;
import cnsc.internal.cluster.Strategy;
import cnsc.internal.host.Choices;
import cnsc.internal.host.ClusterSettings;
import cnsc.internal.host.Table;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.Code;
import cnsc.internal.model.Residuals;
import java.util.Objects;
import java.util.stream.IntStream;

/** Rows with their codes. Immutable while the rows do not change, which it refers to. */
public final class Encoding {
  private final Model model;
  private final Table rows;
  private final Code[] codes;

  Encoding(Model model, Table rows, Code[] codes) {
    this.model = model;
    this.rows = rows;
    this.codes = codes;
  }

  /** The model that gave the codes. */
  public Model model() {
    return model;
  }

  /** The number of rows. */
  public int size() {
    return codes.length;
  }

  /** A copy of a row's code, with a value for each atom. */
  public double[] code(int row) {
    return codes[row].toArray(model.size());
  }

  /** How much of one atom a row holds. */
  public double code(int row, int atom) {
    return codes[row].get(Objects.checkIndex(atom, model.size()));
  }

  /** A row as its code rebuilds it, in the model's attributes: denoised, and with gaps filled. */
  public double[] rebuilt(int row) {
    return model.fitted().dictionary().rebuild(rows, row, code(row));
  }

  /**
   * One value of {@link #rebuilt(int)}, such as a predicted rating, without the cost of the others.
   */
  public double rebuilt(int row, int attribute) {
    return model
        .fitted()
        .dictionary()
        .rebuild(rows, row, codes[row], Objects.checkIndex(attribute, model.attributes()));
  }

  /** The Euclidean distance between a row's observed values and the rebuilt ones. */
  public double residual(int row) {
    return new Residuals(model.encoder(1)).of(rows, row, codes[row]);
  }

  /** Clusters these rows, under their weights, on the dictionary as it is. */
  public Clusters cluster(int clusters, Assignment rule, long seed) {
    Choices.Assignment chosen =
        rule == Assignment.AUTO
            ? Strategy.forAtoms(model.size(), clusters)
            : Choices.as(Choices.Assignment.class, rule);
    ClusterSettings.requireAtoms(model.size(), ClusterSettings.CLUSTERS.require(clusters), chosen);
    double[] weights = IntStream.range(0, size()).mapToDouble(rows::checkedWeight).toArray();
    if (Vectors.sum(weights) == 0) {
      throw new IllegalArgumentException(
          "There is nothing to cluster: give rows of positive weight.");
    }
    Clustering clustering = Clustering.of(this::code, weights, clusters, chosen, seed);
    return new Clusters(model.with(clustering.addTo(model.fitted(), clusters)), clustering);
  }

  double[][] codes() {
    return IntStream.range(0, size()).mapToObj(this::code).toArray(double[][]::new);
  }
}
