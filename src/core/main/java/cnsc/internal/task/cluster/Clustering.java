package cnsc.internal.task.cluster;

import cnsc.Assignment;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Turns codes into cluster memberships.
 *
 * @param projection a row for each axis of the space in which codes are compared, or none if they
 *     are compared as they are
 * @param spread the mean squared distance of a row from its centre
 * @param shares each cluster's share of the training rows' weight
 * @param meanCodes each cluster's mean code, of unit length before the mean
 */
public record Clustering(
    Assignment rule,
    double[][] projection,
    double[][] centres,
    double spread,
    double[] shares,
    double[][] meanCodes) {
  private static final String SECTION = "clusters";

  /** The rule graph has its own section, which a reader of format 1 does not misread. */
  private static final String GRAPH_SECTION = "graph";

  /** There are fewer clusters than asked for if there are fewer distinct codes. */
  public static Clustering of(
      IntFunction<double[]> codes,
      double[] weights,
      FittedModel model,
      int clusters,
      Assignment rule,
      long seed) {
    double[][] projection =
        switch (rule) {
          case SPECTRAL, GRAPH ->
              SpectralAxes.of(i -> edges(rule, codes.apply(i)), weights, clusters);
          case NEIGHBOURS -> new NeighbourGraph(codes, weights, model, seed).scores(clusters);
          default -> new double[0][];
        };
    double[][] points = new double[weights.length][];
    Arrays.setAll(points, i -> point(rule, projection, codes.apply(i)));
    double[][] centres =
        switch (rule) {
          case STRONGEST -> MatrixUtils.createRealIdentityMatrix(clusters).getData();
          case NEIGHBOURS -> MatrixUtils.createRealIdentityMatrix(projection.length).getData();
          default -> KMeans.find(points, weights, clusters, seed);
        };

    double[] shares = new double[centres.length];
    double[][] meanCodes = new double[centres.length][codes.apply(0).length];
    double squares = 0;
    for (int i = 0; i < weights.length; i++) {
      double[] code = codes.apply(i);
      if (!isZero(code)) {
        double[] closeness =
            rule == Assignment.STRONGEST ? sizes(code) : closeness(centres, points[i]);
        int cluster = Vectors.largest(closeness);
        shares[cluster] += weights[i];
        squares -= rule == Assignment.STRONGEST ? 0 : weights[i] * closeness[cluster];
        Vectors.addScaled(weights[i], unit(code), meanCodes[cluster]);
      }
    }
    double coded = Vectors.sum(shares);
    for (int c = 0; c < shares.length; c++) {
      meanCodes[c] = MathArrays.scale(shares[c] > 0 ? 1 / shares[c] : 0, meanCodes[c]);
    }
    shares[Vectors.largest(shares)] += Math.max(0, Vectors.sum(weights) - coded);
    double spread = coded > 0 ? squares / coded : 0;
    return new Clustering(
        rule, projection, centres, spread, MathArrays.normalizeArray(shares, 1), meanCodes);
  }

  public int size() {
    return centres.length;
  }

  /** Shares that sum to 1. An all-zero code says nothing, so it gets the clusters' sizes. */
  public double[] memberships(double[] code) {
    if (isZero(code)) {
      return shares.clone();
    }
    if (rule == Assignment.STRONGEST) {
      return MathArrays.normalizeArray(sizes(code), 1);
    }
    double[] closeness = closeness(centres, point(rule, projection, code));
    double nearest = closeness[Vectors.largest(closeness)];
    Arrays.setAll(
        closeness, c -> Math.exp((closeness[c] - nearest) / Math.max(spread, Double.MIN_NORMAL)));
    return MathArrays.normalizeArray(closeness, 1);
  }

  /** A line for each cluster, with its size and top attributes. */
  public String describe(FittedModel model) {
    StringBuilder text = new StringBuilder("Cluster    Rows  Share  Top attributes\n");
    Dictionary dictionary = model.dictionary();
    List<String> names = dictionary.preparation().columnNames();
    double[] perLength = model.readout().perLength(dictionary);
    List<double[]> rows =
        Arrays.stream(meanCodes)
            .map(code -> dictionary.mix(MathArrays.ebeDivide(code, perLength)))
            .map(row -> unit(dictionary.preparation().joinSigns(row)))
            .toList();
    Ranking ranking = new Ranking(rows.stream(), rows.get(0).length);
    for (int c = 0; c < size(); c++) {
      double size = shares[c] * model.report().rows();
      String top = ranking.line(rows.get(c), names);
      text.append(
          String.format(Locale.ROOT, "%-7d %7.0f %5.1f%%  %s\n", c, size, 100 * shares[c], top));
    }
    return text.toString();
  }

  /** The model with this clustering as a further section, and a warning if more were asked for. */
  public FittedModel addTo(FittedModel model, int wanted) {
    FieldWriter out =
        new FieldWriter()
            .text(rule.name())
            .matrix(projection)
            .matrix(centres)
            .number(spread)
            .numbers(shares)
            .matrix(meanCodes);
    Message tooFew =
        Message.format(
            "The codes allow only %s clusters: raise %s, or lower %s.",
            size(), Setting.ATOMS, Setting.SPARSITY);
    Report report = model.report().with(size() < wanted ? List.of(tooFew) : List.of(), List.of());
    Map<String, byte[]> extras = new HashMap<>(model.extras());
    extras.keySet().removeAll(Set.of(SECTION, GRAPH_SECTION));
    extras.put(rule == Assignment.GRAPH ? GRAPH_SECTION : SECTION, out.toBytes());
    return new FittedModel(model.dictionary(), model.readout(), model.options(), report, extras);
  }

  /** The inverse of {@link #addTo}; empty for a model that no clusterer saved. */
  public static Optional<Clustering> in(FittedModel model) {
    byte[] section = model.extras().getOrDefault(SECTION, model.extras().get(GRAPH_SECTION));
    return Optional.ofNullable(section).map(bytes -> read(new FieldReader(ByteBuffer.wrap(bytes))));
  }

  private static Clustering read(FieldReader in) {
    Assignment rule = Assignment.valueOf(in.text());
    return new Clustering(rule, in.matrix(), in.matrix(), in.number(), in.numbers(), in.matrix());
  }

  static boolean isZero(double[] code) {
    return Arrays.stream(code).allMatch(value -> value == 0);
  }

  private static double[] sizes(double[] code) {
    return Arrays.stream(code).map(Math::abs).toArray();
  }

  /**
   * A row's edges to the atoms. Squares weaken those to far atoms, which only correct the near
   * ones.
   */
  private static double[] edges(Assignment rule, double[] code) {
    return rule == Assignment.GRAPH ? MathArrays.ebeMultiply(unit(code), unit(code)) : sizes(code);
  }

  private static double[] point(Assignment rule, double[][] projection, double[] code) {
    if (projection.length == 0) {
      return unit(code);
    }
    double[] edges = rule == Assignment.NEIGHBOURS ? unit(code) : edges(rule, code);
    return unit(Arrays.stream(projection).mapToDouble(axis -> Vectors.dot(axis, edges)).toArray());
  }

  static double[] unit(double[] vector) {
    double length = MathArrays.safeNorm(vector);
    return length > 0 ? MathArrays.scale(1 / length, vector) : vector;
  }

  /** Minus the squared distance from each centre. */
  static double[] closeness(double[][] centres, double[] point) {
    return Arrays.stream(centres)
        .mapToDouble(centre -> -Math.pow(MathArrays.distance(centre, point), 2))
        .toArray();
  }
}
