package cnsc.internal.prepare;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Usual;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Counts what one column of a batch holds, and tells whether that has clearly changed from its
 * usual values. Except for a far value, each change is one in a share of the rows, so that no stray
 * cell decides it, and no shape of distribution is assumed.
 */
public final class ColumnDrift {
  /** The chance that a batch of the usual shares is warned of, for one kind of change. */
  private static final double FALSE_ALARMS = 1e-3;

  /** A share may always move this far as Cohen's h = 2·asin √share: 0 to 4%, or 50 to 69%. */
  private static final double SLIGHT = 0.4;

  /** A stream is counted anew after so many rows, so that its past does not hide a change. */
  public static final int WINDOW = 1024;

  private final Usual usual;
  private final boolean zerosAreMissing;

  /** The logarithm of the odds that a change must beat, among all columns. */
  private final double surprise;

  /** How far a share may move, as h. That of n training rows has the standard error 1 / √n. */
  private final double allowance;

  /** So many rows, if they are sorted, may bring all their gaps at the start of a stream. */
  private final int sortedRows;

  private final double farBelow;
  private final double farAbove;

  /** A quarter of the usual root mean square. Values in a much larger unit stay below it. */
  private final double small;

  private long listed;
  private long gaps;
  private long outside;
  private long large;
  private double least = Double.POSITIVE_INFINITY;
  private double most = Double.NEGATIVE_INFINITY;

  /**
   * The rows that were counted.
   *
   * @param whole false for the start of a stream, which may be sorted and so lack some values
   */
  public record Batch(long rows, boolean whole) {}

  public ColumnDrift(Schema schema, int column, boolean zerosAreMissing) {
    this.zerosAreMissing = zerosAreMissing;
    usual = schema.usual().get(column);
    double rows = schema.measuredRows() > 0 ? schema.measuredRows() : Double.POSITIVE_INFINITY;
    sortedRows = Math.min(schema.measuredRows(), WINDOW);
    surprise = Math.log(schema.width() / FALSE_ALARMS);
    allowance = Math.max(SLIGHT, Math.sqrt(2 * surprise / rows));
    farBelow = usual.least() - margin(usual.least(), rows, schema.width());
    farAbove = usual.most() + margin(usual.most(), rows, schema.width());
    small = Math.hypot(usual.mean(), usual.deviation()) / 4;
  }

  /**
   * How far a value must lie beyond an end of the range to be far. That is the whole range if the
   * end is within three deviations of the mean, as that of a normal sample is. A longer tail goes
   * on beyond any sample, and the largest of many such tails grows as a power of their number.
   * Twice the end's share of the variance serves as that power. Among hundreds of columns, one
   * moves a result less, by the root of their number. A constant column has no far values.
   */
  private double margin(double end, double rows, int columns) {
    double tail = Math.pow((end - usual.mean()) / usual.deviation(), 2);
    return (usual.most() - usual.least())
        * Math.max(1, tail / (3 * 3))
        * Math.sqrt(Math.max(1, columns / 100.0))
        * Math.pow(columns, 2 * tail / rows);
  }

  /** Counts a value that a row lists, and returns whether it is far outside the usual range. */
  public boolean add(double value) {
    listed++;
    if (Double.isNaN(value)) {
      gaps++;
      return false;
    }
    outside += isOutside(value) ? 1 : 0;
    large += Math.abs(value) > small ? 1 : 0;
    least = Math.min(least, value);
    most = Math.max(most, value);
    return value < farBelow || value > farAbove;
  }

  /** Half a deviation allows for the narrow range of a few training rows. */
  private boolean isOutside(double value) {
    return Math.max(usual.least() - value, value - usual.most()) > usual.deviation() / 2;
  }

  /** What has changed, as the rest of a sentence about the attribute that gives this column. */
  public Optional<String> change(Attribute attribute, int label, Batch batch) {
    long zeros = zerosAreMissing ? 0 : batch.rows() - listed;
    long values = listed - gaps + zeros;
    long missing = batch.rows() - values;
    if (isClear(missing, batch.rows(), usual.gaps(), allowance)
        && (batch.whole() || missing > usual.gaps() * Math.max(batch.rows(), sortedRows))) {
      String what = attribute.isNominal() ? "is missing or has an unknown label" : "is missing";
      return Optional.of(what + share(missing, batch.rows(), usual.gaps()));
    }
    if (attribute.isNominal()) {
      long marked = listed - gaps;
      return batch.whole() && isClear(marked, values, usual.mean(), allowance)
          ? Optional.of(
              "is '" + attribute.labels().get(label) + "'" + share(marked, values, usual.mean()))
          : Optional.empty();
    }
    double low = zeros > 0 ? Math.min(least, 0) : least;
    double high = zeros > 0 ? Math.max(most, 0) : most;
    // A stream may start with its smallest values, so there all must be smaller still, and vary.
    boolean shrunk =
        (batch.whole() || (low < high && Math.max(-low, high) < small / 4))
            && large < leastLargeShare() * values
            && isClear(large, values, leastLargeShare(), 0);
    if (shrunk
        || low < farBelow
        || high > farAbove
        || isClear(outside + (isOutside(0) ? zeros : 0), values, 0, allowance)) {
      return Optional.of(
          "is %s (in training %s)"
              .formatted(
                  range(attribute, low, high), range(attribute, usual.least(), usual.most())));
    }
    return Optional.empty();
  }

  /**
   * At least this share of the training values was not small: by Cantelli's inequality, and as the
   * largest value bounds what each of them adds to the mean square. The true share is well above
   * these bounds, so they need no allowance.
   */
  private double leastLargeShare() {
    double step = Math.max(0, Math.abs(usual.mean()) - small) / usual.deviation();
    double peak = Math.max(-usual.least(), usual.most()) / small;
    return Math.max(1 - 1 / (1 + step * step), (4 * 4 - 1) / (peak * peak - 1));
  }

  /**
   * Whether so many hits rule out every share within some slack of the usual one. By Chernoff's
   * bound, n trials of chance p give a share as far off as q with a chance below exp(−n·KL(q‖p)).
   */
  private boolean isClear(long hits, long trials, double usualShare, double slack) {
    double seen = (double) hits / trials;
    if (seen == usualShare) {
      return false;
    }
    double from = Math.asin(Math.sqrt(usualShare));
    double step = Math.asin(Math.sqrt(seen)) - from;
    double allowed = Math.pow(Math.sin(from + Math.copySign(slack / 2, step)), 2);
    return Math.abs(step) > slack / 2
        && trials * (entropyTerm(seen, allowed) + entropyTerm(1 - seen, 1 - allowed)) > surprise;
  }

  private static double entropyTerm(double seen, double expected) {
    return seen == 0 ? 0 : seen * Math.log(seen / expected);
  }

  private static String share(long hits, long trials, double usualShare) {
    return " in %s of %s rows (in training %s%%)"
        .formatted(hits, trials, Math.round(100 * usualShare));
  }

  private static String range(Attribute attribute, double from, double to) {
    return text(attribute, from) + (from == to ? "" : " to " + text(attribute, to));
  }

  private static String text(Attribute attribute, double value) {
    if (attribute.kind() == Kind.DATE) {
      return Instant.ofEpochMilli((long) value).atZone(ZoneId.systemDefault()).toLocalDate() + "";
    }
    return Math.abs(Math.log10(Math.abs(value))) < 12 || value == 0
        ? new BigDecimal(value, new MathContext(5)).stripTrailingZeros().toPlainString()
        : Float.toString((float) value);
  }
}
