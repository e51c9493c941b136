package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.Description;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.Ranking;
import cnsc.internal.report.Report;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.math3.util.MathArrays;

/** Turns codes into cluster memberships. */
public final class Clustering {
  private static final String SECTION = "clusters";

  /** The rule graph has its own section, which a reader of format 1 does not misread. */
  private static final String GRAPH_SECTION = "graph";

  private final Partition partition;

  /** Each cluster's share of the training rows' weight. */
  private final double[] shares;

  /** Each cluster's mean code, of unit length before the mean. */
  private final double[][] meanCodes;

  private Clustering(Partition partition, double[] shares, double[][] meanCodes) {
    this.partition = partition;
    this.shares = shares;
    this.meanCodes = meanCodes;
  }

  static Clustering of(Partition partition, IntFunction<double[]> codes, double[] weights) {
    double[] shares = new double[partition.size()];
    double[][] meanCodes = new double[partition.size()][codes.apply(0).length];
    for (int i = 0; i < weights.length; i++) {
      double[] code = codes.apply(i);
      if (!Partition.isZero(code)) {
        int cluster = partition.assign(code);
        shares[cluster] += weights[i];
        Vectors.addScaled(weights[i], Partition.unit(code), meanCodes[cluster]);
      }
    }
    for (int c = 0; c < shares.length; c++) {
      meanCodes[c] = MathArrays.scale(shares[c] > 0 ? 1 / shares[c] : 0, meanCodes[c]);
    }
    shares[Vectors.largest(shares)] += Math.max(0, Vectors.sum(weights) - Vectors.sum(shares));
    return new Clustering(partition, MathArrays.normalizeArray(shares, 1), meanCodes);
  }

  public int size() {
    return partition.size();
  }

  public double[] shares() {
    return shares;
  }

  public double[][] meanCodes() {
    return meanCodes;
  }

  /** Shares that sum to 1. An all-zero code says nothing, so it gets the clusters' sizes. */
  public double[] memberships(double[] code) {
    return Partition.isZero(code) ? shares.clone() : partition.memberships(code);
  }

  /**
   * What each cluster stands for: its traits in a table, and otherwise the top attributes of the
   * row that its mean code rebuilds.
   */
  public List<Description> descriptions(FittedModel model) {
    List<Description> traits = Centroids.in(model).map(Centroids::traits).orElse(List.of());
    if (!traits.isEmpty()) {
      return traits;
    }
    Dictionary dictionary = model.dictionary();
    double[] perLength = model.readout().perLength(dictionary);
    return Ranking.describe(
        Arrays.stream(meanCodes)
            .map(code -> dictionary.mix(MathArrays.ebeDivide(code, perLength)))
            .map(dictionary.preparation()::joinSigns)
            .toList(),
        dictionary.preparation().columnNames());
  }

  /** The model with this clustering as a further section, and a warning if more were asked for. */
  FittedModel addTo(FittedModel model, int wanted) {
    FieldWriter out =
        new FieldWriter()
            .text(partition.rule().name())
            .matrix(partition.projection())
            .matrix(partition.centres())
            .number(partition.spread())
            .numbers(shares)
            .matrix(meanCodes);
    Message tooFew =
        Message.format(
            "The codes allow only %s clusters: raise %s, or lower %s.",
            size(), Setting.ATOMS, Setting.SPARSITY);
    Report report = model.report().with(size() < wanted ? List.of(tooFew) : List.of(), List.of());
    Map<String, byte[]> extras = new HashMap<>(model.extras());
    extras.keySet().removeAll(Set.of(SECTION, GRAPH_SECTION));
    extras.put(partition.rule() == Assignment.GRAPH ? GRAPH_SECTION : SECTION, out.toBytes());
    return new FittedModel(model.dictionary(), model.readout(), model.options(), report, extras);
  }

  /** The inverse of {@link #addTo}; empty for a model that no clusterer saved. */
  public static Optional<Clustering> in(FittedModel model) {
    byte[] section = model.extras().getOrDefault(SECTION, model.extras().get(GRAPH_SECTION));
    return Optional.ofNullable(section).map(bytes -> read(new FieldReader(ByteBuffer.wrap(bytes))));
  }

  private static Clustering read(FieldReader in) {
    Assignment rule = Assignment.valueOf(in.text());
    Partition partition = new Partition(rule, in.matrix(), in.matrix(), in.number());
    return new Clustering(partition, in.numbers(), in.matrix());
  }
}
