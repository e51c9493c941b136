package cnsc.internal.guess;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Guesses whether a column names the rows instead of measuring them. Each rule reads only counts of
 * the column's values, and gives its evidence in words if the column holds ids.
 *
 * <p>A classifier goes by the name alone: a week's number or a shop's label may predict the class,
 * and a fold of the rows must keep the same columns as all rows do.
 */
public final class Ids {
  /** Names that mean nothing else: none, id or uid as the first or last word, and sampleId. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile(
          "(?i:(|#|unnamed: 0|\\.\\.\\.1|row[ _.]?(id|names?|number)"
              + "|(.*[ _.#-])?u?id|id[ _.#-].*)\\.?)|.*\\p{Ll}I[dD]");

  /** Names that measurements have too, such as a price index. NO is nitric oxide. */
  private static final Pattern DOUBTFUL_NAME =
      Pattern.compile(
          "(?!NO$)(?i:(idx|index|no|nr|serial|row|name|(.*[ _.#-])?(key|e-?mail|phone))\\.?)");

  /**
   * Ids have more distinct values than this power of the number of rows: 16 of 30, or 252 of 1,000.
   * A category has about as many in a long table as in a short one, while ids pass even where each
   * row stands twice.
   */
  private static final double NEARLY_ONE_A_ROW = 0.8;

  /** Two labels are a yes and a no, however few the rows are. */
  private static final int FEWEST_LABELS = 3;

  /** Row numbers take at least this share of the values 1 to n. Random draws take 1 − 1/e = 63%. */
  private static final double NEARLY_ALL = 0.9;

  /** From so many rows on, random draws take nine tenths of those values once in 30,000 tables. */
  private static final int FEWEST_NUMBERED = 20;

  /**
   * What a numeric column holds.
   *
   * @param cells the number of its values, without gaps
   * @param whole how many of them are positive whole numbers
   * @param distinct the number of distinct whole numbers from 0 on
   * @param rowNumbers the share of the numbers up to {@code cells} that occur
   */
  public record Tally(long cells, long whole, long distinct, double rowNumbers) {}

  private Ids() {}

  /** Whether a column's name suggests ids. */
  public static boolean isIdName(String name) {
    return isPlainName(name) || DOUBTFUL_NAME.matcher(name.strip()).matches();
  }

  /** The evidence that a nominal column with so many distinct labels holds ids. */
  public static Optional<String> inLabels(String name, long labels, long rows, boolean byNameOnly) {
    boolean many = labels >= FEWEST_LABELS && labels > Math.pow((double) rows, NEARLY_ONE_A_ROW);
    return many && (!byNameOnly || isIdName(name))
        ? Optional.of("it has %s labels in %s rows".formatted(labels, rows))
        : Optional.empty();
  }

  /**
   * The evidence that a numeric column holds ids. Under a plain name, such as patient_id, an id may
   * have many rows, as long as there are more ids than rows for each.
   *
   * @param mayNumberRows whether row numbers count under any name, as they do in a first column
   */
  public static Optional<String> inNumbers(String name, Tally counts, boolean mayNumberRows) {
    double cells = (double) counts.cells();
    double fewest = isPlainName(name) ? Math.sqrt(cells) : Math.pow(cells, NEARLY_ONE_A_ROW);
    if (isIdName(name) && 2 * counts.whole() > cells && counts.distinct() > fewest) {
      return Optional.of("its name suggests ids, and it holds whole numbers");
    }
    return mayNumberRows && cells >= FEWEST_NUMBERED && counts.rowNumbers() >= NEARLY_ALL
        ? Optional.of("it numbers the rows")
        : Optional.empty();
  }

  private static boolean isPlainName(String name) {
    return PLAIN_NAME.matcher(name.strip()).matches();
  }
}
