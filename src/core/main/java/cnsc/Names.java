package cnsc;

import cnsc.spi.Choices;

/** How learned atoms are named. Known atoms keep their own names. */
public enum Names {
  /** atom1, atom2 and so on. */
  NUMBERS,
  /**
   * With the first traits of their {@link Description}, as in atom3_corn_wheat or atom2_high_age.
   */
  TOP,
  /** As a saved model names them, and otherwise NUMBERS. */
  AUTO;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
