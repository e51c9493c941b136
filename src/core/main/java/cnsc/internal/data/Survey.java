package cnsc.internal.data;

import cnsc.internal.host.Choices.Compression;
import cnsc.internal.host.Choices.Negative;
import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Choices.Signed;
import cnsc.internal.host.Refusal;
import cnsc.internal.host.Row;
import cnsc.internal.host.Setting;
import cnsc.internal.host.Table;
import cnsc.internal.math.Ranges;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Settings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Sums over the training rows that decide how they are prepared. Those of two parts can be merged.
 */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1;

  /** Sums of the same weights in another order differ by less than this share. */
  private static final double ROUNDING = 1e-12;

  /** What a look at one value costs, in multiply-adds. */
  public static final double VALUE_COST = 32;

  private static final int ROWS_PER_TASK = 256;
  private static final int MOST_PARTS = 8;
  private static final int COLUMNS_IN_PARTS = 1 << 16;

  /** What the options say of preparing rows. */
  public record Rules(
      Scale scale, Negative negative, boolean allowsGaps, boolean zerosAreMissing, boolean counts)
      implements Serializable {
    public static Rules of(Settings settings) {
      return new Rules(
          settings.get(Setting.SCALE),
          settings.get(Setting.SIGNED) == Signed.NONE
              ? settings.get(Setting.NEGATIVE)
              : Negative.KEEP,
          settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN,
          settings.zerosAreMissing(),
          settings.isPoisson());
    }
  }

  private final Rules rules;
  private final double[] largest;

  /**
   * Each column's weighted squares, in units of its largest value, so that they cannot overflow.
   */
  private final double[] squares;

  private final double[] missingWeight;

  /** The weight of the rows in which a column is nonzero, and the extremes of those values. */
  private final double[] nonzeroWeight;

  private final double[] least;
  private final double[] most;
  private final double[] sums;
  private final boolean[] negative;
  private long rows;
  private long nonzeros;
  private double weight;
  private boolean foundGaps;
  private boolean foundFractions;

  public Survey(int width, Rules rules) {
    this.rules = rules;
    largest = new double[width];
    squares = new double[width];
    missingWeight = new double[width];
    negative = new boolean[width];
    sums = new double[width];
    nonzeroWeight = new double[width];
    least = new double[width];
    most = new double[width];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(most, Double.NEGATIVE_INFINITY);
  }

  public static Survey of(Table table, Settings settings) {
    Survey survey = new Survey(table.width(), Rules.of(settings));
    survey.add(table, settings.get(Setting.THREADS));
    return survey;
  }

  /** Adds rows. A value or weight that cannot be used throws an error that names its place. */
  public void add(Table table, int threads) {
    // Each part has sums for all columns, so wide rows get few parts.
    int mostParts = Math.max(1, Math.min(MOST_PARTS, COLUMNS_IN_PARTS / Math.max(1, width())));
    Ranges ranges = Ranges.ofAtMost(ROWS_PER_TASK, table.size()).limit(mostParts);
    Survey[] parts = new Survey[ranges.count()];
    try (Workers workers = new Workers(threads)) {
      workers.run(
          parts.length,
          VALUE_COST * table.size() * width(),
          (part, scratch) -> {
            parts[part] = part == 0 ? this : new Survey(width(), rules);
            parts[part].add(table, ranges.from(part), ranges.to(part), workers);
          });
    }
    Arrays.stream(parts).skip(1).forEach(this::merge);
  }

  private void add(Table table, int from, int to, Workers workers) {
    Row row = new Row();
    for (int i = from; i < to; i++) {
      workers.stopIfCallerInterrupted();
      table.read(i, row);
      row.requireFinite(table, i);
      double rowWeight = table.checkedWeight(i);
      for (int t = 0; t < row.count(); t++) {
        double value = row.value(t);
        if (Double.isNaN(value)) {
          noteGap(table, i, row.column(t));
        } else if (value != 0 && rowWeight > 0) {
          addSquares(row.column(t), Math.abs(value), rowWeight);
          addExtremes(row.column(t), value, value, rowWeight);
          foundFractions |= value != Math.rint(value);
          sums[row.column(t)] += rowWeight * value;
          if (value < 0) {
            noteNegative(table, i, row.column(t), value);
          }
        }
      }
      rows++;
      nonzeros += row.nonzeros();
      weight += rowWeight;
    }
  }

  public void merge(Survey other) {
    for (int c = 0; c < largest.length; c++) {
      if (other.largest[c] > 0) {
        addSquares(c, other.largest[c], other.squares[c]);
        addExtremes(c, other.least[c], other.most[c], other.nonzeroWeight[c]);
      }
      missingWeight[c] += other.missingWeight[c];
      negative[c] |= other.negative[c];
      sums[c] += other.sums[c];
    }
    rows += other.rows;
    nonzeros += other.nonzeros;
    weight += other.weight;
    foundGaps |= other.foundGaps;
    foundFractions |= other.foundFractions;
  }

  public long rows() {
    return rows;
  }

  public long nonzeros() {
    return nonzeros;
  }

  public double weight() {
    return weight;
  }

  public boolean foundGaps() {
    return foundGaps || rules.zerosAreMissing();
  }

  Rules rules() {
    return rules;
  }

  /** Each attribute's share of the sum of all their means. */
  public double[] shares() {
    double unit = unit();
    double[] means = byColumn(c -> sums[c] > 0 ? sums[c] / unit / observedWeight(c) : 0);
    return Vectors.sum(means) > 0 ? MathArrays.normalizeArray(means, 1) : means;
  }

  /** The error for a negative value under the loss of counts. */
  public static Refusal notACount(Table table, int index, int column, double value) {
    return new Refusal(
        "The value in "
            + table.describeCell(index, column)
            + " is negative ("
            + value
            + "), and so no count: mend it, or fit with ",
        Setting.LOSS,
        " squared.");
  }

  /** The share of all cells that are observed, by weight. */
  public double observedShare() {
    return Vectors.sum(byColumn(this::observedWeight)) / weight / width();
  }

  /** The attributes that no row has a value for. */
  public int[] unobserved() {
    return IntStream.range(0, width())
        .filter(c -> nonzeroWeight[c] == 0 && observedWeight(c) <= ROUNDING * weight)
        .toArray();
  }

  private double observedWeight(int column) {
    return rules.zerosAreMissing() ? nonzeroWeight[column] : weight - missingWeight[column];
  }

  public int width() {
    return largest.length;
  }

  /** Whether the rows are mostly zeros. */
  public boolean isSparse() {
    return Layout.suiting(width(), (double) nonzeros / rows) == Layout.SPARSE;
  }

  /** Whether every value is a whole number of at least 0. */
  public boolean holdsCounts() {
    return !foundFractions && Arrays.stream(least).allMatch(value -> value > 0);
  }

  /** The scale of the options, or the one that auto chooses. */
  public Scale scale() {
    return rules.scale() == Scale.AUTO ? AutoScale.of(this).scale() : rules.scale();
  }

  public Preparation preparation(List<String> names) {
    Scale scale = scale();
    Scaling scaling =
        switch (scale) {
          case ATTRIBUTES -> new Scaling(scale, byColumn(this::rootMeanSquare), new double[0]);
          case TFIDF ->
              new Scaling(
                  scale,
                  byColumn(c -> 1 / (1 + StrictMath.log((1 + weight) / (1 + nonzeroWeight[c])))),
                  new double[0]);
          case RANGE ->
              new Scaling(scale, byColumn(c -> highest(c) - lowest(c)), byColumn(this::lowest));
          case NONE, ROWS, LOG_ROWS, AUTO -> new Scaling(scale, new double[0], new double[0]);
        };
    int[] split =
        IntStream.range(0, width()).filter(c -> negative[c] || scale == Scale.RANGE).toArray();
    return new Preparation(width(), names, scaling, split, unit(), rules.zerosAreMissing());
  }

  /**
   * ‖X‖² of the prepared rows. Where rows are scaled, it counts empty ones as if they were not.
   * Under range it is rough: u² + (1 − u)² lies between ½ and 1.
   */
  public double energy() {
    double unit = unit();
    IntStream used = IntStream.range(0, largest.length).filter(c -> squares[c] > 0);
    return switch (scale()) {
      case NONE -> used.mapToDouble(c -> squares[c] * Math.pow(largest[c] / unit, 2)).sum();
      case ATTRIBUTES -> used.mapToDouble(this::observedWeight).sum();
      case RANGE -> 0.75 * width() * weight;
      case ROWS, LOG_ROWS, TFIDF, AUTO -> weight;
    };
  }

  /** The largest share of the unscaled ‖X‖² that one attribute holds. */
  double largestShare() {
    double greatest = largest[Vectors.largest(largest)];
    double[] energies = byColumn(c -> squares[c] * Math.pow(largest[c] / greatest, 2));
    return greatest > 0 ? energies[Vectors.largest(energies)] / Vectors.sum(energies) : 0;
  }

  private double[] byColumn(IntToDoubleFunction value) {
    return IntStream.range(0, width()).mapToDouble(value).toArray();
  }

  private double lowest(int column) {
    return holdsZero(column) ? Math.min(0, least[column]) : least[column];
  }

  private double highest(int column) {
    return holdsZero(column) ? Math.max(0, most[column]) : most[column];
  }

  /**
   * Sparse rows do not list their zeros, which show as weight that is neither nonzero nor missing.
   */
  private boolean holdsZero(int column) {
    return nonzeroWeight[column] == 0
        || nonzeroWeight[column] + missingWeight[column] < (1 - ROUNDING) * weight;
  }

  private void addExtremes(int column, double low, double high, double rowsWeight) {
    least[column] = low < least[column] ? low : least[column];
    most[column] = high > most[column] ? high : most[column];
    nonzeroWeight[column] += rowsWeight;
  }

  private double unit() {
    double greatest = largest[Vectors.largest(largest)];
    return scale() == Scale.NONE && greatest > 0 ? Math.scalb(1.0, Math.getExponent(greatest)) : 1;
  }

  /** Of an attribute's observed values; 1 if all are zero. */
  private double rootMeanSquare(int column) {
    return squares[column] > 0
        ? largest[column] * Math.sqrt(squares[column] / observedWeight(column))
        : 1;
  }

  private void addSquares(int column, double size, double times) {
    if (size > largest[column]) {
      squares[column] *= Math.pow(largest[column] / size, 2);
      largest[column] = size;
    }
    double ratio = size / largest[column];
    squares[column] += times * ratio * ratio;
  }

  private void noteGap(Table table, int index, int column) {
    if (!rules.allowsGaps()) {
      throw new Refusal(
          "The value in "
              + table.describeCell(index, column)
              + " is missing, which gaussian compression cannot handle: set ",
          Setting.COMPRESSION,
          " to auto.");
    }
    foundGaps = true;
    missingWeight[column] += table.weight(index);
  }

  private void noteNegative(Table table, int index, int column, double value) {
    if (rules.counts()) {
      throw notACount(table, index, column, value);
    }
    if (rules.negative() == Negative.ERROR) {
      throw new Refusal(
          "The value in "
              + table.describeCell(index, column)
              + " is negative ("
              + value
              + "): set ",
          Setting.NEGATIVE,
          " to split or keep.");
    }
    negative[column] = rules.negative() == Negative.SPLIT;
  }
}
