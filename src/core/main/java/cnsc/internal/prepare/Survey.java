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
import java.util.function.IntPredicate;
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

  /** Rows beyond the ranges are pulled toward a centre, which must lie well inside them. */
  private static final Interval CENTRES = new Interval(0.1, 0.9);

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
    private boolean guessesScale() {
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
  private final RowSample sample;
  private final BitSet indicators = new BitSet();
  private final double[] sums;
  private final boolean[] negative;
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
    negative = new boolean[width];
    sums = new double[width];
    nonzeroWeight = new double[width];
    boolean mayRange = rules.scale() == Scale.RANGE || rules.guessesScale();
    highest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    negatedLowest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    sample = new RowSample(width);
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
        hashes[i] = RowSample.hash(row);
      }
      addEntries(table, i, row, rowWeight);
    }
  }

  private void addEntries(Table table, int index, Row row, double rowWeight) {
    int[] columns = row.columns();
    double[] values = row.values();
    for (int t = 0; t < row.count(); t++) {
      int column = columns[t];
      double value = values[t];
      nonzeros += value != 0 ? 1 : 0;
      if (!Double.isFinite(value)) {
        row.requireFinite(table, index, t);
        noteGap(table, index, column);
      } else if (rowWeight > 0 && (value != 0 || rules.zerosAreMissing())) {
        if (highest.admits(column, value) || negatedLowest.admits(column, -value)) {
          highest.add(column, value, rowWeight);
          negatedLowest.add(column, -value, rowWeight);
        }
        addSquares(column, Math.abs(value), rowWeight);
        nonzeroWeight[column] += rowWeight;
        sums[column] += rowWeight * value;
        if (value < 0) {
          noteNegative(table, index, column, value);
        }
      }
    }
  }

  public void merge(Survey other) {
    autoScale = null;
    for (int c = 0; c < largest.length; c++) {
      addSquares(c, other.largest[c], other.squares[c]);
      nonzeroWeight[c] += other.nonzeroWeight[c];
      missingWeight[c] += other.missingWeight[c];
      negative[c] |= other.negative[c];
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
    return rules.negative() == Negative.KEEP
        && scale() != Scale.RANGE
        && used().anyMatch(c -> negatedLowest.largest(c) > 0);
  }

  /** Each attribute's share of the sum of all their means. */
  public double[] shares() {
    double unit = unit();
    double[] means = byColumn(c -> sums[c] > 0 ? sums[c] / unit / observedWeight(c) : 0);
    return Vectors.sum(means) > 0 ? MathArrays.normalizeArray(means, 1) : means;
  }

  /** For each attribute, the share of the rows that have it; none without gaps. */
  public double[] observedShares() {
    IntPredicate unseen = c -> nonzeroWeight[c] == 0 && observedWeight(c) <= ROUNDING * weight;
    return foundGaps()
        ? byColumn(c -> unseen.test(c) ? 0 : observedWeight(c) / weight)
        : new double[0];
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
  public RowSample sample() {
    return sample;
  }

  /** The largest absolute value in some columns. */
  public double peak(int[] columns) {
    return Arrays.stream(columns).mapToDouble(c -> largest[c]).max().orElse(0);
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
    Scale scale = scale();
    Scaling scaling =
        switch (scale) {
          case ATTRIBUTES -> Scaling.dividing(scale, byColumn(this::rootMeanSquare));
          case TFIDF ->
              Scaling.dividing(
                  scale,
                  byColumn(c -> 1 / (1 + StrictMath.log((1 + weight) / (1 + nonzeroWeight[c])))));
          case RANGE -> ranging();
          case NONE, ROWS, LOG_ROWS, AUTO -> Scaling.dividing(scale, new double[0]);
        };
    int[] constant = constant();
    int[] split =
        IntStream.range(0, width())
            .filter(c -> scale == Scale.RANGE ? !indicators.get(c) : negative[c])
            .filter(c -> Arrays.binarySearch(constant, c) < 0)
            .toArray();
    double[] constants = Arrays.stream(constant).mapToDouble(c -> range(c).least()).toArray();
    return Preparation.of(width(), names, scaling, split, unit(), rules.zerosAreMissing(), bounds())
        .with(new Trimming(constant, constants, ceiling()));
  }

  /**
   * The attributes that auto leaves out, unless no other varies. One that is all zeros adds nothing
   * anyway, except under range.
   */
  private int[] constant() {
    if (!rules.guessesScale() || IntStream.range(0, width()).allMatch(this::isConstant)) {
      return new int[0];
    }
    return IntStream.range(0, width())
        .filter(c -> isConstant(c) && observedWeight(c) > ROUNDING * weight)
        .filter(c -> nonzeroWeight[c] > 0 || (scale() == Scale.RANGE && !indicators.get(c)))
        .toArray();
  }

  private boolean isConstant(int column) {
    return range(column).isConstant();
  }

  private double ceiling() {
    return rules.guessesScale() ? autoScale().ceiling() : Double.POSITIVE_INFINITY;
  }

  /** The columns that are not trimmed away, and have some nonzero value. */
  private IntStream used() {
    int[] constant = constant();
    return IntStream.range(0, width())
        .filter(c -> squares[c] > 0 && Arrays.binarySearch(constant, c) < 0);
  }

  /**
   * ‖X‖² of the prepared rows. Where rows are scaled, it counts empty ones as if they were not. It
   * is rough where rows are shortened, and under range: u² + (1 − u)² lies between ½ and 1.
   */
  public double energy() {
    double unit = unit();
    return switch (scale()) {
      case NONE ->
          used()
              .mapToDouble(c -> squares[c] * Math.pow(Math.min(largest[c], ceiling()) / unit, 2))
              .sum();
      case ATTRIBUTES -> used().mapToDouble(this::observedWeight).sum();
      case RANGE ->
          0.75 * numeric().length * weight
              + indicators.stream().mapToDouble(c -> nonzeroWeight[c]).sum();
      case ROWS, LOG_ROWS, TFIDF, AUTO -> weight;
    };
  }

  /** The attributes that are no indicators of labels. */
  private int[] numeric() {
    return IntStream.range(0, width()).filter(c -> !indicators.get(c)).toArray();
  }

  private Interval range(int column) {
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
  private Interval usualRange(int column) {
    Interval range = range(column);
    if (range.isConstant()) {
      return new Interval(range.least(), range.least());
    }
    NavigableMap<Double, Double> weightOfValue = extremes(column);
    if (zeroWeight(column) > 0) {
      weightOfValue.put(0.0, zeroWeight(column));
    }
    return Interval.withoutStrays(
        weightOfValue, (1 + ROUNDING) * Math.max(RARE * weight, weight / rows));
  }

  /**
   * The bounds on predicted ratings. A scale of ratings has fixed ends, which show as extreme
   * values that several cells share. Strays beyond them are single.
   */
  private Interval bounds() {
    if (!rules.zerosAreMissing()) {
      return Interval.ALL;
    }
    NavigableMap<Double, Double> pooled = new TreeMap<>();
    for (int c = 0; c < width(); c++) {
      extremes(c).forEach((value, cells) -> pooled.merge(value, cells, Double::sum));
    }
    return Interval.betweenSharedEnds(pooled, (1 + ROUNDING) * weight / rows);
  }

  private NavigableMap<Double, Double> extremes(int column) {
    NavigableMap<Double, Double> weightOfValue = new TreeMap<>();
    highest.copyTo(column, 1, weightOfValue);
    negatedLowest.copyTo(column, -1, weightOfValue);
    return weightOfValue;
  }

  /** Indicators stay as they are. A centre is the mean, unless strays have moved that. */
  private Scaling ranging() {
    Scaling scaling =
        new Scaling(Scale.RANGE, Vectors.ones(width()), new double[width()], new double[width()]);
    for (int c : numeric()) {
      Interval range = usualRange(c);
      boolean hasMean =
          range.length() > 0
              && highest.largest(c) <= range.most()
              && -negatedLowest.largest(c) >= range.least();
      scaling.divisors()[c] = range.length();
      scaling.offsets()[c] = range.least();
      double mean = (sums[c] / observedWeight(c) - range.least()) / range.length();
      scaling.centres()[c] = hasMean ? CENTRES.clamp(mean) : 0.5;
    }
    return scaling;
  }

  private double[] byColumn(IntToDoubleFunction value) {
    return IntStream.range(0, width()).mapToDouble(value).toArray();
  }

  private double unit() {
    double greatest = Math.min(ceiling(), Math.max(largestSkimmed, peak(used().toArray())));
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

  private void noteNegative(Table table, int index, int column, double value) {
    if (rules.negative() == Negative.ERROR) {
      throw Refusal.format(
          "The value in %s is negative (%s): set %s to split or keep.",
          table.describeCell(index, column), value, Setting.NEGATIVE);
    }
    negative[column] = rules.negative() == Negative.SPLIT;
  }
}
