package cnsc;

import cnsc.spi.Choices;

/** How a classifier compares a row with its atoms. */
public enum Comparison {
  /** Whichever of the others predicts held-out rows best. */
  AUTO,
  /** By a metric that is learned: which attributes, ranges of values and directions matter. */
  LEARNED,
  /** By the sum of the differences of the attributes' ranks. */
  RANKS,
  /** By the distance of the standardised attributes. */
  STANDARDISED,
  /** By the angle between the scaled rows. */
  DIRECTIONS,
  /** By the angle between the rows' square roots. */
  ROOTS;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
