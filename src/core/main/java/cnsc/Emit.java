package cnsc;

import cnsc.spi.Choices;

/** What a host's filter outputs. */
public enum Emit {
  CODES,
  /** The rows as their codes rebuild them: denoised, and with gaps filled. */
  REBUILT,
  /**
   * The input, and the length of each row's error, which finds outliers among rows that the model
   * has not seen.
   */
  RESIDUAL,
  /** The input as it is, with only its gaps filled. */
  FILLED;

  @Override
  public String toString() {
    return Choices.word(this);
  }
}
