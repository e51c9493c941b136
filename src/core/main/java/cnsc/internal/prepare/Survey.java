package cnsc.internal.prepare;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.spi.Choices.Negative;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums over the training rows that decide how they are prepared. Those of two parts can be merged.
 */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1;

  /** Sums of the same weights in another order differ by less than this share. */
  private static final double ROUNDING = 1e-12;

  /** What a look at one value costs, in multiply-adds. */
  public static final double VALUE_COST = 32;

  /** Strays have at most this share of an attribute's weight, or that of one row. */
  private static final double RARE = 0.05;

  /** Fewer rows do not pay for a part's own sums. */
  private static final int ROWS_PER_TASK = 256;

  /** Each part has sums for all columns, so these two bound the parts' memory. */
  private static final int MOST_PARTS = 8;

  private static final int COLUMNS_IN_PARTS = 1 << 16;

  /**
   * What the options say of preparing rows.
   *
   * @param skims whether nothing depends on the columns' sums, so that a row without gaps or
   *     negative values shows only its largest value. That saves 15% to 40% of a fit of faces,
   *     clothes or objects
   */
  public record Rules(
      Scale scale,
      Negative negative,
      boolean allowsGaps,
      boolean zerosAreMissing,
      ScaleChoice.Rule auto,
      boolean skims)
      implements Serializable {
    boolean guessesScale() {
      return scale == Scale.AUTO && auto.readsRows();
    }
  }

  private final Rules rules;
  private final double[] largest;

  /**
   * Each column's weighted squares, in units of its largest value, so that they cannot overflow.
   */
  private final double[] squares;

  private final double[] missingWeight;

  /** The weight of the rows in which a column is nonzero. The extremes are of those values. */
  private final double[] nonzeroWeight;

  private final Extremes highest;
  private final Extremes negatedLowest;
  private final HashSample sample;
  private final BitSet indicators = new BitSet();
  private final double[] sums;
  private double largestSkimmed;
  private long rows;
  private long nonzeros;
  private double weight;
  private boolean foundGaps;
  private transient @Nullable ScaleChoice autoScale;

  public Survey(int width, Rules rules) {
    this.rules = rules;
    largest = new double[width];
    squares = new double[width];
    missingWeight = new double[width];
    sums = new double[width];
    nonzeroWeight = new double[width];
    boolean mayRange = rules.scale() == Scale.RANGE || rules.guessesScale();
    highest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    negatedLowest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    sample = new HashSample(width);
  }

  public static Survey of(Table table, Rules rules, int threads) {
    Survey survey = new Survey(table.width(), rules);
    survey.add(table, threads);
    return survey;
  }

  /** Adds rows. A value or weight that cannot be used throws an error that names its place. */
  public void add(Table table, int threads) {
    autoScale = null;
    IntStream.range(0, width()).filter(table::isIndicator).forEach(indicators::set);
    // Each part has sums for all columns, so wide rows get few parts.
    int mostParts = Math.max(1, Math.min(MOST_PARTS, COLUMNS_IN_PARTS / Math.max(1, width())));
    Ranges ranges = Ranges.ofAtMost(ROWS_PER_TASK, table.size()).limit(mostParts);
    Survey[] parts = new Survey[ranges.count()];
    Arrays.setAll(parts, part -> part == 0 ? this : continuation());
    long[] hashes = new long[rules.guessesScale() ? table.size() : 0];
    try (Workers workers = new Workers(threads)) {
      workers.run(
          parts.length,
          VALUE_COST * table.size() * width(),
          (part, scratch) ->
              parts[part].add(table, ranges.from(part), ranges.to(part), hashes, workers));
    }
    Arrays.stream(parts).skip(1).forEach(this::merge);
    sample.add(table, hashes);
  }

  /** An empty survey that knows this one's extremes, and so seldom meets a new one. */
  private Survey continuation() {
    Survey next = new Survey(width(), rules);
    System.arraycopy(largest, 0, next.largest, 0, largest.length);
    next.highest.continueFrom(highest);
    next.negatedLowest.continueFrom(negatedLowest);
    return next;
  }

  private void add(Table table, int from, int to, long[] hashes, Workers workers) {
    Row row = new Row();
    Tally tally = new Tally(width(), rules.skims() ? 0 : to - from);
    for (int i = from; i < to; i++) {
      workers.stopIfCallerInterrupted();
      table.read(i, row);

      double rowWeight = table.checkedWeight(i);
      rows++;
      weight += rowWeight;
      double top =
          rules.skims() ? Vectors.largestIfNonnegative(row.values(), row.count()) : Double.NaN;
      if (Double.isFinite(top)) {
        largestSkimmed = Math.max(largestSkimmed, rowWeight > 0 ? top : 0);
        continue;
      }
      row.dropZeros();
      if (hashes.length > 0) {
        hashes[i] = HashSample.hash(row);
      }
      addEntries(table, i, row, rowWeight, tally);
    }
    tally.forEach(this::addValue);
  }

  private void addEntries(Table table, int index, Row row, double rowWeight, Tally tally) {
    int[] columns = row.columns();
    double[] values = row.values();
    nonzeros += row.nonzeros();
    for (int t = 0; t < row.count(); t++) {
      int column = columns[t];
      double value = values[t];
      if (tally.takes(column, value, rowWeight)) {
        continue;
      }
      if (!Double.isFinite(value)) {
        row.requireFinite(table, index, t);
        noteGap(table, index, column);
      } else if (rowWeight > 0 && (value != 0 || rules.zerosAreMissing())) {
        addValue(column, value, rowWeight);
        if (value < 0) {
          checkNegative(table, index, column, value);
        }
      }
    }
  }

  private void addValue(int column, double value, double times) {
    if (highest.admits(column, value) || negatedLowest.admits(column, -value)) {
      highest.add(column, value, times);
      negatedLowest.add(column, -value, times);
    }
    addSquares(column, Math.abs(value), times);
    nonzeroWeight[column] += times;
    sums[column] += times * value;
  }

  public void merge(Survey other) {
    autoScale = null;
    for (int c = 0; c < largest.length; c++) {
      addSquares(c, other.largest[c], other.squares[c]);
      nonzeroWeight[c] += other.nonzeroWeight[c];
      missingWeight[c] += other.missingWeight[c];
      sums[c] += other.sums[c];
    }
    highest.merge(other.highest);
    negatedLowest.merge(other.negatedLowest);
    indicators.or(other.indicators);
    sample.merge(other.sample);
    largestSkimmed = Math.max(largestSkimmed, other.largestSkimmed);
    rows += other.rows;
    nonzeros += other.nonzeros;
    weight += other.weight;
    foundGaps |= other.foundGaps;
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

  /** Whether some prepared value is negative. */
  public boolean keepsNegatives() {
    return new Preparer(this).keepsNegatives();
  }

  Rules rules() {
    return rules;
  }

  /** Each attribute's share of the sum of all their means. */
  public double[] shares() {
    double unit = new Preparer(this).unit();
    double[] means = byColumn(c -> sums[c] > 0 ? sums[c] / unit / observedWeight(c) : 0);
    return Vectors.sum(means) > 0 ? MathArrays.normalizeArray(means, 1) : means;
  }

  /** For each attribute, the share of the rows that have it; none without gaps. */
  public double[] observedShares() {
    return foundGaps()
        ? byColumn(c -> isObserved(c) ? observedWeight(c) / weight : 0)
        : new double[0];
  }

  /** The mean weight of a row, and a little more for rounding. */
  double oneRow() {
    return (1 + ROUNDING) * weight / rows;
  }

  private boolean isObserved(int column) {
    return nonzeroWeight[column] > 0 || observedWeight(column) > ROUNDING * weight;
  }

  double observedWeight(int column) {
    return rules.zerosAreMissing() ? nonzeroWeight[column] : weight - missingWeight[column];
  }

  double nonzeroWeight(int column) {
    return nonzeroWeight[column];
  }

  double mean(int column) {
    return sums[column] / observedWeight(column);
  }

  /** The root mean square of an attribute's observed values. */
  double size(int column) {
    return squares[column] > 0
        ? largest[column] * Math.sqrt(squares[column] / observedWeight(column))
        : 0;
  }

  public int width() {
    return largest.length;
  }

  /** Whether the rows are mostly zeros. */
  public boolean isSparse() {
    return Layout.suiting(width(), (double) nonzeros / rows) == Layout.SPARSE;
  }

  /** Whether the rows are mostly zeros in some columns. */
  public boolean isSparse(int[] columns) {
    return Layout.suiting(1, nonzeroShare(columns)) == Layout.SPARSE;
  }

  /** The share of nonzero values among the observed ones of some columns. */
  public double nonzeroShare(int... columns) {
    double nonzero = 0;
    double observed = 0;
    for (int column : columns) {
      nonzero += nonzeroWeight[column];
      observed += observedWeight(column);
    }
    return nonzero / observed;
  }

  /** Some of the rows, if the scale is to be guessed from them; otherwise none. */
  public HashSample sample() {
    return sample;
  }

  /** The largest absolute value in some columns, or in any of the rows that were skimmed. */
  public double peak(int[] columns) {
    return Arrays.stream(columns).mapToDouble(c -> largest[c]).reduce(largestSkimmed, Math::max);
  }

  /** About the number of nominal attributes that vary: each has one indicator set in a row. */
  public double nominalAttributes() {
    return indicators.stream().filter(c -> !isConstant(c)).mapToDouble(this::nonzeroShare).sum();
  }

  /** The numeric attributes that vary by more than rounding. */
  public int[] varying() {
    return Arrays.stream(numeric()).filter(c -> !isConstant(c)).toArray();
  }

  /** The scale of the options, or the one that auto chooses. */
  public Scale scale() {
    return rules.scale() == Scale.AUTO ? autoScale().scale() : rules.scale();
  }

  /** What auto chooses. It is kept until more rows come. */
  public ScaleChoice autoScale() {
    autoScale = autoScale == null ? rules.auto().choose(this) : autoScale;
    return autoScale;
  }

  public Preparation preparation(List<String> names) {
    return new Preparer(this).preparation(names);
  }

  /**
   * ‖X‖² of the prepared rows. Where rows are scaled, it counts empty ones as if they were not. It
   * is rough where rows are shortened, and under range: u² + (1 − u)² lies between ½ and 1.
   */
  public double energy() {
    return new Preparer(this).energy();
  }

  boolean isIndicator(int column) {
    return indicators.get(column);
  }

  /** Whether a column varies by no more than rounding. */
  public boolean isConstant(int column) {
    return range(column).isConstant();
  }

  /** The attributes that are no indicators of labels. */
  int[] numeric() {
    return IntStream.range(0, width()).filter(c -> !indicators.get(c)).toArray();
  }

  Interval range(int column) {
    Interval nonzero = new Interval(-negatedLowest.largest(column), highest.largest(column));
    return zeroWeight(column) > 0 || nonzeroWeight[column] == 0
        ? new Interval(Math.min(0, nonzero.least()), Math.max(0, nonzero.most()))
        : nonzero;
  }

  private double zeroWeight(int column) {
    double zeros = observedWeight(column) - nonzeroWeight[column];
    return zeros > ROUNDING * weight ? zeros : 0;
  }

  /** An attribute's range without its strays. That of a constant one has no length. */
  Interval usualRange(int column) {
    Interval range = range(column);
    if (range.isConstant()) {
      return new Interval(range.least(), range.least());
    }
    NavigableMap<Double, Double> weightOfValue = extremes(column);
    if (zeroWeight(column) > 0) {
      weightOfValue.put(0.0, zeroWeight(column));
    }
    return Interval.withoutStrays(
        weightOfValue, Math.max((1 + ROUNDING) * RARE * weight, oneRow()));
  }

  /**
   * The bounds on predicted ratings. A scale of ratings has fixed ends, which show as extreme
   * values that several cells share. Strays beyond them are single.
   */
  public Interval bounds() {
    if (!rules.zerosAreMissing()) {
      return Interval.ALL;
    }
    NavigableMap<Double, Double> pooled = new TreeMap<>();
    for (int c = 0; c < width(); c++) {
      extremes(c).forEach((value, cells) -> pooled.merge(value, cells, Double::sum));
    }
    return Interval.betweenSharedEnds(pooled, oneRow());
  }

  private NavigableMap<Double, Double> extremes(int column) {
    NavigableMap<Double, Double> weightOfValue = new TreeMap<>();
    highest.copyTo(column, 1, weightOfValue);
    negatedLowest.copyTo(column, -1, weightOfValue);
    return weightOfValue;
  }

  private double[] byColumn(IntToDoubleFunction value) {
    return IntStream.range(0, width()).mapToDouble(value).toArray();
  }

  private void addSquares(int column, double size, double times) {
    if (size > largest[column]) {
      changeUnit(column, size);
    }
    double ratio = size > 0 ? size / largest[column] : 0;
    squares[column] += times * ratio * ratio;
  }

  private void changeUnit(int column, double size) {
    squares[column] *= Math.pow(largest[column] / size, 2);
    largest[column] = size;
  }

  private void noteGap(Table table, int index, int column) {
    if (!rules.allowsGaps()) {
      throw Refusal.format(
          "The value in %s is missing, which gaussian compression cannot handle: set %s to auto.",
          table.describeCell(index, column), Setting.COMPRESSION);
    }
    foundGaps = true;
    missingWeight[column] += table.weight(index);
  }

  private void checkNegative(Table table, int index, int column, double value) {
    if (rules.negative() == Negative.ERROR) {
      throw Refusal.format(
          "The value in %s is negative (%s): set %s to split or keep.",
          table.describeCell(index, column), value, Setting.NEGATIVE);
    }
  }
}
