package cnsc.internal.host;

/**
 * The values of the options that are a choice. The public package has the same constants, with
 * their documentation; it lies above the inner packages, which therefore cannot use its own.
 */
public final class Choices {
  /** The values of {@link Setting#SPARSITY_AS}. */
  public enum SparsityAs {
    RELATIVE,
    LAMBDA,
    DENSITY
  }

  /** The values of {@link Setting#SCALE}. Model files hold their names. */
  public enum Scale {
    NONE,
    ATTRIBUTES,
    ROWS,
    LOG_ROWS,
    TFIDF,
    RANGE,
    AUTO
  }

  /** The values of {@link Setting#COMPRESSION}. */
  public enum Compression {
    AUTO,
    ADAPTIVE,
    GAUSSIAN,
    NONE
  }

  /** The values of {@link Setting#SOLVER}. */
  public enum Solver {
    COORDINATE,
    LARS,
    MULTIPLICATIVE,
    ACTIVE_SET,
    PROJECTED_GRADIENT
  }

  /** The values of {@link Setting#NEGATIVE}. */
  public enum Negative {
    SPLIT,
    KEEP,
    ERROR
  }

  /** The values of {@link Setting#ZEROS}. */
  public enum Zeros {
    OBSERVED,
    MISSING
  }

  /** The values of {@link Setting#UNITS}. Model files hold their names. */
  public enum Units {
    AUTO,
    LENGTHS,
    AMOUNTS,
    SHARES
  }

  /** The values of {@link Setting#NAMES}. */
  public enum Names {
    NUMBERS,
    TOP
  }

  /** The values of {@link Setting#ABSENT}. */
  public enum Absent {
    ERROR,
    MISSING,
    ZERO
  }

  /** The values of {@link Setting#LOSS}. */
  public enum Loss {
    SQUARED,
    KL
  }

  /** The values of {@link Setting#SIGNED}. */
  public enum Signed {
    NONE,
    ATOMS,
    CODES,
    BOTH
  }

  /** The values of {@link ClusterSettings#ASSIGN}. Model files hold their names. */
  public enum Assignment {
    KMEANS,
    STRONGEST,
    SPECTRAL,
    GRAPH,
    AUTO
  }

  private Choices() {}

  /** The constant of the same name in the other enum of a pair. */
  public static <E extends Enum<E>> E as(Class<E> type, Enum<?> twin) {
    return Enum.valueOf(type, twin.name());
  }
}
