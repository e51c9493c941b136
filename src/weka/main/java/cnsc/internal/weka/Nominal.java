package cnsc.internal.weka;

/** What the filter does with nominal attributes. */
public enum Nominal {
  /** A nominal attribute gets a column for each label, which is 1 or 0. */
  CODE,
  /** Nominal attributes go to the output as they are. */
  PASS
}
