package cnsc.internal.weka;

/** What the filter does with nominal attributes. */
public enum Nominal {
  /** Each label gets a column that is 1 or 0. */
  CODE,
  /** They go to the output as they are. */
  PASS
}
