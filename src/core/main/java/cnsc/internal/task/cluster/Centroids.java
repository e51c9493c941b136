package cnsc.internal.task.cluster;

import cnsc.Description;
import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.TableTraits;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.FittedModel;
import cnsc.internal.store.TraitSection;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The clusters in the data's own units. Gaps take no part.
 *
 * @param sizes the weight of each cluster's rows
 * @param means each cluster's mean row, with the mean of all rows where it has no value
 * @param overall the mean of all rows, or NaN for an attribute that none has
 * @param variances each attribute's variance within the clusters
 * @param labelCounts for each indicator, the number of its attribute's labels; 0 for a number
 * @param traits each cluster's description in a table; none for other data
 */
public record Centroids(
    double[] sizes,
    double[][] means,
    double[] overall,
    double[] variances,
    int[] labelCounts,
    List<Description> traits) {
  private static final String SECTION = "centroids";

  /** Weka's EM has this least variance, which keeps the density of a constant attribute finite. */
  private static final double LEAST_VARIANCE = 1e-12;

  /** Where zeros are missing, as in ratings, they are gaps too. */
  static Centroids of(Table rows, Dictionary dictionary, int[] labels, int clusters) {
    boolean zerosAreMissing = dictionary.preparation().zerosAreMissing();
    int d = rows.width();
    double[] sizes = new double[clusters];
    double[][] means = new double[clusters][d];
    double[][] gaps = new double[clusters][d];
    double[][] listed = new double[clusters][d];
    Row row = new Row();
    for (int i = 0; i < labels.length; i++) {
      read(rows, i, zerosAreMissing, row);
      double weight = rows.weight(i);
      sizes[labels[i]] += weight;
      for (int t = 0; t < row.count(); t++) {
        listed[labels[i]][row.column(t)] += weight;
        if (Double.isNaN(row.value(t))) {
          gaps[labels[i]][row.column(t)] += weight;
        } else {
          means[labels[i]][row.column(t)] += weight * row.value(t);
        }
      }
    }
    double[] overall = new double[d];
    double[] seen = new double[d];
    for (int a = 0; a < d; a++) {
      double[] observed = new double[clusters];
      for (int c = 0; c < clusters; c++) {
        observed[c] = zerosAreMissing ? listed[c][a] : sizes[c] - gaps[c][a];
        overall[a] += means[c][a];
        seen[a] += observed[c];
      }
      overall[a] /= seen[a];
      for (int c = 0; c < clusters; c++) {
        means[c][a] = observed[c] > 0 ? means[c][a] / observed[c] : overall[a];
      }
    }
    double[] variances = listedSquares(rows, zerosAreMissing, labels, means);
    for (int a = 0; a < d; a++) {
      for (int c = 0; c < clusters && !zerosAreMissing; c++) {
        // The zeros that sparse rows do not list.
        variances[a] += (sizes[c] - listed[c][a]) * means[c][a] * means[c][a];
      }
      variances[a] = Math.max(LEAST_VARIANCE, variances[a] / seen[a]);
    }
    double[] whole = {1};
    List<Description> traits =
        TableTraits.of(rows, dictionary, i -> new Code(new int[] {labels[i]}, whole), clusters);
    return new Centroids(sizes, means, overall, variances, labelCounts(rows.schema()), traits);
  }

  private static int[] labelCounts(Schema schema) {
    return schema.attributes().stream()
        .filter(Schema.Attribute::isCoded)
        .flatMapToInt(
            attribute ->
                attribute.columnNames().stream().mapToInt(name -> attribute.labels().size()))
        .toArray();
  }

  /** For each attribute, the weighted squares of its listed values about their clusters' means. */
  private static double[] listedSquares(
      Table rows, boolean zerosAreMissing, int[] labels, double[][] means) {
    double[] squares = new double[rows.width()];
    Row row = new Row();
    for (int i = 0; i < labels.length; i++) {
      read(rows, i, zerosAreMissing, row);
      double weight = rows.weight(i);
      for (int t = 0; t < row.count(); t++) {
        int a = row.column(t);
        double error = row.value(t) - means[labels[i]][a];
        squares[a] += Double.isNaN(error) ? 0 : weight * error * error;
      }
    }
    return squares;
  }

  private static void read(Table rows, int index, boolean zerosAreMissing, Row row) {
    rows.read(index, row);
    if (zerosAreMissing) {
      row.dropZerosAndGaps();
    }
  }

  /**
   * The log density of a row's observed values under a mixture of the clusters. As in Weka's EM, a
   * number is Gaussian, and a label has its share of the cluster, with one added to every count.
   */
  public double logDensity(double[] row, boolean zerosAreMissing) {
    double total = Vectors.sum(sizes);
    double[] logs = Arrays.stream(sizes).map(size -> Math.log(size / total)).toArray();
    double shared = 0;
    for (int a = 0; a < row.length; a++) {
      if (!Double.isFinite(row[a] + variances[a]) || (zerosAreMissing && !Row.isListed(row[a]))) {
        continue;
      }
      if (labelCounts[a] > 0) {
        for (int c = 0; c < logs.length; c++) {
          logs[c] += row[a] * Math.log((sizes[c] * means[c][a] + 1) / (sizes[c] + labelCounts[a]));
        }
      } else {
        shared -= Math.log(2 * Math.PI * variances[a]) / 2;
        for (int c = 0; c < logs.length; c++) {
          double error = row[a] - means[c][a];
          logs[c] -= error * error / (2 * variances[a]);
        }
      }
    }
    double largest = logs[Vectors.largest(logs)];
    return shared
        + largest
        + Math.log(Arrays.stream(logs).map(log -> Math.exp(log - largest)).sum());
  }

  /** The model with these centroids as a further section. */
  FittedModel addTo(FittedModel model) {

    FieldWriter out =
        new FieldWriter().numbers(sizes).matrix(means).numbers(overall).numbers(variances);
    return model.withSection(
        SECTION, TraitSection.write(traits, out.integers(labelCounts)).toBytes());
  }

  /** The inverse of {@link #addTo}; empty for a model that was saved without centroids. */
  public static Optional<Centroids> in(FittedModel model) {
    return Optional.ofNullable(model.extras().get(SECTION))
        .map(bytes -> read(new FieldReader(ByteBuffer.wrap(bytes))));
  }

  /**
   * Format 3 has no traits and no counts of labels, and its density takes every column for a
   * number.
   */
  private static Centroids read(FieldReader in) {
    double[] sizes = in.numbers();
    double[][] means = in.matrix();
    double[] overall = in.numbers();
    double[] variances = in.numbers();
    int[] labelCounts = in.in().hasRemaining() ? in.integers() : new int[overall.length];
    List<Description> traits = in.in().hasRemaining() ? TraitSection.read(in) : List.of();
    return new Centroids(sizes, means, overall, variances, labelCounts, traits);
  }
}
