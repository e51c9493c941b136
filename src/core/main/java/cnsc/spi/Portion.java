package cnsc.spi;

import org.jspecify.annotations.Nullable;

/** Some rows of a source, which are valid while a pass adds them. */
public interface Portion extends Table {
  /** The codes of a portion's rows. */
  interface Codes {
    /** Those from one index up to another, as bytes. */
    byte[] ofRows(int from, int to);
  }

  /** What tells a row from all others in the source. */
  long place(int index);

  /**
   * Offers the codes that the fit found when it measured its loss. A host that will encode the same
   * blocks with the fitted model, and with no other, may keep them.
   */
  default void keepCodes(Codes codes) {}

  /** What was kept for this block, which spares its second encoding. */
  default byte @Nullable [] keptCodes() {
    return null;
  }
}
