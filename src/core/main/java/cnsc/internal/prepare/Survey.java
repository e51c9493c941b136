package cnsc.internal.prepare;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.ScaleGoal;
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
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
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
      ScaleGoal goal,
      boolean skims)
      implements Serializable {}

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
  private final @Nullable Covariance covariance;
  private final BitSet indicators = new BitSet();
  private final double[] sums;
  private final boolean[] negative;
  private double largestSkimmed;
  private long rows;
  private long nonzeros;
  private double weight;
  private boolean foundGaps;
  private boolean foundFractions;
  private transient @Nullable AutoScale autoScale;

  public Survey(int width, Rules rules) {
    this.rules = rules;
    largest = new double[width];
    squares = new double[width];
    missingWeight = new double[width];
    negative = new boolean[width];
    sums = new double[width];
    nonzeroWeight = new double[width];
    boolean mayRange =
        rules.scale() == Scale.RANGE
            || (rules.scale() == Scale.AUTO && rules.goal() != ScaleGoal.UNCHANGED);
    highest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    negatedLowest = new Extremes(width, mayRange ? Interval.MOST_STRAYS + 1 : 1);
    covariance = mayRange && width <= AutoScale.NARROW ? new Covariance(width) : null;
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
    try (Workers workers = new Workers(threads)) {
      workers.run(
          parts.length,
          VALUE_COST * table.size() * width(),
          (part, scratch) -> parts[part].add(table, ranges.from(part), ranges.to(part), workers));
    }
    Arrays.stream(parts).skip(1).forEach(this::merge);
  }

  /** An empty survey that knows this one's extremes, and so seldom meets a new one. */
  private Survey continuation() {
    Survey next = new Survey(width(), rules);
    System.arraycopy(largest, 0, next.largest, 0, largest.length);
    next.highest.continueFrom(highest);
    next.negatedLowest.continueFrom(negatedLowest);
    return next;
  }

  private void add(Table table, int from, int to, Workers workers) {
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
      if (covariance != null) {
        covariance.add(row, rowWeight);
      }
      row.dropZeros();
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
        foundFractions |= value != Math.rint(value);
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
    if (covariance != null) {
      covariance.merge(requireNonNull(other.covariance));
    }
    largestSkimmed = Math.max(largestSkimmed, other.largestSkimmed);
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

  /** Whether some prepared value is negative. */
  public boolean keepsNegatives() {
    return rules.negative() == Negative.KEEP
        && scale() != Scale.RANGE
        && nonzeroRange().least() < 0;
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

  /** Whether every value is a whole number of at least 0. */
  public boolean holdsCounts() {
    return !foundFractions && nonzeroRange().least() > 0;
  }

  /** The scale of the options, or the one that auto chooses. */
  public Scale scale() {
    return rules.scale() == Scale.AUTO ? autoScale().scale() : rules.scale();
  }

  /** What auto chooses. It is kept until more rows come, as it looks at every column's extremes. */
  public AutoScale autoScale() {
    autoScale = autoScale == null ? AutoScale.of(this) : autoScale;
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
    int[] split =
        scale == Scale.RANGE
            ? numeric()
            : IntStream.range(0, width()).filter(c -> negative[c]).toArray();
    Interval bounds = holdsRatings() ? nonzeroRange() : Interval.ALL;
    return Preparation.of(width(), names, scaling, split, unit(), rules.zerosAreMissing(), bounds);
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
      case RANGE ->
          0.75 * numeric().length * weight
              + indicators.stream().mapToDouble(c -> nonzeroWeight[c]).sum();
      case ROWS, LOG_ROWS, TFIDF, AUTO -> weight;
    };
  }

  /** The attributes that are no indicators of labels. */
  int[] numeric() {
    return IntStream.range(0, width()).filter(c -> !indicators.get(c)).toArray();
  }

  /** The mean number of nonzero values that a row has among some attributes. */
  double nonzerosPerRow(int[] attributes) {
    return Vectors.sum(Vectors.picked(nonzeroWeight, attributes)) / weight;
  }

  /** The root of an attribute's mean square. */
  double size(int column) {
    return largest[column] * Math.sqrt(squares[column] / weight);
  }

  /** An attribute's {@link #size}, but no more than its values without the strays allow. */
  double usualSize(int column) {
    return Math.min(size(column), usualRange(column).size());
  }

  /** An attribute's range without its strays. */
  Interval usualRange(int column) {
    NavigableMap<Double, Double> weightOfValue = extremes(column);
    double zeros = observedWeight(column) - nonzeroWeight[column];
    if (zeros > ROUNDING * weight || weightOfValue.isEmpty()) {
      weightOfValue.put(0.0, zeros);
    }
    return Interval.withoutStrays(
        weightOfValue, (1 + ROUNDING) * Math.max(RARE * weight, weight / rows));
  }

  /** The range of all attributes' nonzero values. */
  Interval nonzeroRange() {
    return new Interval(
        -StatUtils.max(byColumn(negatedLowest::largest)),
        StatUtils.max(byColumn(highest::largest)));
  }

  /**
   * Whether the mean of the nonzero values lies in the lowest third of their range, as that of
   * counts does.
   */
  boolean hasLongTail() {
    Interval range = nonzeroRange();
    return Vectors.sum(sums) / Vectors.sum(nonzeroWeight)
        <= (1 + ROUNDING) * range.least() + range.length() / 3;
  }

  /** Whether the rows of a narrow table mix far fewer parts than they have attributes. */
  boolean holdsMixtures() {
    return covariance != null && rows > width() && covariance.hasLowRank();
  }

  /** Ratings have fixed ends, which show as an extreme value that several cells share. */
  private boolean holdsRatings() {
    if (!rules.zerosAreMissing() || hasLongTail()) {
      return false;
    }
    Interval range = nonzeroRange();
    return DoubleStream.of(range.least(), range.most())
        .anyMatch(
            end ->
                Vectors.sum(byColumn(c -> extremes(c).getOrDefault(end, 0.0)))
                    > 1.5 * weight / rows);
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
    double greatest = Math.max(largestSkimmed, largest[Vectors.largest(largest)]);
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
