package cnsc.spi;

import java.util.Locale;

/**
 * The values of the options that are a choice, as the core and the hosts hold them. {@code
 * cnsc.Options} shows users the same constants and explains them; only the API may depend on that
 * class, because its builder takes rows and atoms.
 */
public final class Choices {
  /** How the sparsity is read. */
  public enum SparsityAs {
    RELATIVE,
    LAMBDA,
    DENSITY
  }

  /** What is scaled before the fit, and in every later row. */
  public enum Scale {
    NONE,
    ATTRIBUTES,
    ROWS,
    LOG_ROWS,
    TFIDF,
    RANGE,
    AUTO;

    /** Whether this scale only multiplies values, so that sums of rows stay sums. */
    public boolean isLinear() {
      return this == NONE || this == ATTRIBUTES || this == ROWS;
    }
  }

  /** What stands in for the data during the fit. */
  public enum Compression {
    AUTO,
    ADAPTIVE,
    GAUSSIAN,
    NONE
  }

  /** How codes and atoms are improved. */
  public enum Solver {
    COORDINATE,
    LARS,
    MULTIPLICATIVE,
    ACTIVE_SET,
    PROJECTED_GRADIENT
  }

  /** What happens to an attribute with negative training values. */
  public enum Negative {
    SPLIT,
    KEEP,
    ERROR,
    AUTO
  }

  /** What a zero stands for. */
  public enum Zeros {
    OBSERVED,
    MISSING
  }

  /** How a row is compared with its rebuild. */
  public enum Loss {
    AUTO,
    SQUARED,
    KL
  }

  /** Which atoms of a known dictionary a row's code may use. */
  public enum Select {
    AUTO,
    NONE
  }

  /** What may be negative. */
  public enum Signed {
    NONE,
    ATOMS,
    CODES,
    BOTH,
    AUTO
  }

  private Choices() {}

  /** The constant that a {@link #word} stands for, in any letter case. */
  public static <E extends Enum<E>> E parse(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** The constant of the same name in another enum: from the API's to the core's, or back. */
  public static <E extends Enum<E>> E as(Class<E> type, Enum<?> constant) {
    return Enum.valueOf(type, constant.name());
  }

  /** How users write a constant: LOG_ROWS is log-rows. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
