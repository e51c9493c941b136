package cnsc;

import cnsc.spi.Choices;

/** What a code's values measure. */
public enum Units {
  /** AMOUNTS with a known dictionary, and otherwise LENGTHS; for a model, what it has. */
  AUTO,
  /** Lengths along atoms of unit length, which minimise J. */
  LENGTHS,
  /**
   * Multiples of the atoms as they were given, or of learned atoms that sum to 1, in the data's
   * units. They are refitted without the penalty, on the atoms that the code uses.
   */
  AMOUNTS,
  /** Amounts that sum to 1. */
  SHARES;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
