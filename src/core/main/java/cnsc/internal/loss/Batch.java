package cnsc.internal.loss;

/** Rows, or a sketch of them, with codes that last from one iteration to the next. */
public interface Batch {
  /** Improves the codes for the problem's present atoms, and gathers what the atoms' step needs. */
  Statistics improveCodes();

  /**
   * Adapts the codes to the atoms' step.
   *
   * @param growth for each atom, the factor that makes up for its being scaled to unit length
   * @param momentum how far to extrapolate the codes, as a share of their last step
   */
  void follow(double[] growth, float momentum);

  /** The present atoms and codes. */
  Factors factors();
}
