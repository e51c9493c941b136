package cnsc.internal.guess;

import cnsc.spi.Choices.Zeros;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Guesses whether triplets list ratings, of which an unlisted cell is unknown, or counts and other
 * amounts, of which it is 0. Ratings spread over a few levels. Amounts have many levels, and pile
 * up at their small end. Values with one trait of each may be low ratings or small counts.
 */
public final class Ratings {
  /** Scales of ratings end at 5, 10 or 100. */
  public static final int LARGEST = 100;

  private static final Pattern RATING_NAME =
      Pattern.compile("(?i)(.*[ _.-])?(rating|star|grade)s?([ _.-]value)?");

  /** A score is a rating if it has few levels. */
  private static final Pattern SCORE_NAME = Pattern.compile("(?i)(.*[ _.-])?scores?");

  private static final Pattern AMOUNT_NAME =
      Pattern.compile(
          "(?i)(.*[ _.-])?(n|tf|freq|frequency|qty|quantity|amount|abundance|expr|expression|tpm"
              + "|cpm|[fr]pkm|(.*count|click|play|view|visit|read|purchase|umi)s?)");

  /** The levels of a scale from 0 to 10, or of half stars, and one typing error. */
  private static final int FEW_LEVELS = 12;

  /** The scale's ends leave out this share of the values, so that no typing error moves them. */
  private static final double STRAY = 0.005;

  /**
   * The mean of ratings lies at least this share of the way from their lower end to their upper.
   * Poisson counts with few levels reach 0.35, and even ratings 0.5.
   */
  private static final double SPREAD = 0.4;

  /** What the unlisted cells are taken for, and why. */
  public record Verdict(Zeros zeros, String evidence) {}

  private Ratings() {}

  /**
   * The verdict, or none if the values allow both readings.
   *
   * @param name the header of the values, or an empty text
   * @param levels how often each value occurs; those beyond {@link #LARGEST} may share a level
   * @param listsAll whether no cell is unlisted
   */
  public static Optional<Verdict> judge(
      String name, NavigableMap<Double, Long> levels, boolean listsAll) {
    if (AMOUNT_NAME.matcher(name).matches()) {
      return amounts("the header calls the values '" + name + "'");
    }
    long count = levels.values().stream().mapToLong(Long::longValue).sum();
    long strays = Math.min((long) Math.ceil(STRAY * count), (count - 1) / 4);
    double low = valueBehind(strays, levels);
    double high = valueBehind(strays, levels.descendingMap());
    if (low == high && high <= LARGEST) {
      return amounts("all values are alike");
    }
    boolean few = levels.size() <= FEW_LEVELS;
    boolean score = SCORE_NAME.matcher(name).matches();
    if (RATING_NAME.matcher(name).matches() || (score && few)) {
      return ratings("the header calls the values '" + name + "'");
    }
    if (listsAll) {
      return amounts("this file lists every cell");
    }
    if (Math.max(-low, high) > LARGEST) {
      return amounts("the values exceed any scale of ratings");
    }
    double aboveLow = 0;
    for (Map.Entry<Double, Long> level : levels.tailMap(low).entrySet()) {
      aboveLow += level.getValue() * (Math.min(level.getKey(), high) - low);
    }
    boolean spread = aboveLow >= SPREAD * count * (high - low);
    if (few && spread) {
      return ratings("the values spread over a few levels, like ratings");
    }
    return few || spread || score
        ? Optional.empty()
        : amounts("the values pile up at their small end, like counts");
  }

  private static Optional<Verdict> ratings(String evidence) {
    return Optional.of(new Verdict(Zeros.MISSING, evidence));
  }

  private static Optional<Verdict> amounts(String evidence) {
    return Optional.of(new Verdict(Zeros.OBSERVED, evidence));
  }

  /** The value that follows so many others, or 0 if there are no more. */
  private static double valueBehind(long others, NavigableMap<Double, Long> levels) {
    long seen = 0;
    for (Map.Entry<Double, Long> level : levels.entrySet()) {
      seen += level.getValue();
      if (seen > others) {
        return level.getKey();
      }
    }
    return 0;
  }
}
