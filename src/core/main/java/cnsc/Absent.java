package cnsc;

import cnsc.spi.Choices;

/** What a model does about its attributes that named data lacks. */
public enum Absent {
  ERROR,
  /** They are gaps. */
  MISSING,
  /** They are zeros, as words that new texts do not have. */
  ZERO;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
