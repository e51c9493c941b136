package cnsc;

import java.util.Locale;

/** Whether a fit looks for ids, or for a row of totals, to leave out. */
public enum Guess {
  /** It does, and the model's summary says what it found. */
  AUTO,
  /** It learns from all that it is given. */
  NONE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
