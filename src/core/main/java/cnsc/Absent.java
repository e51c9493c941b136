package cnsc;

import cnsc.spi.Choices;

/** What a model does about its attributes that named data lacks. */
public enum Absent {
  ERROR,
  /** They are gaps. */
  MISSING,
  /** They are zeros, as words that new texts do not have. */
  ZERO,
  /** The rule that the model was fitted with, which is ERROR unless one was given. */
  AUTO;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
