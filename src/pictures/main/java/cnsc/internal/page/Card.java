package cnsc.internal.page;

import java.util.List;

/**
 * What the page says of one atom or cluster. Text that does not apply is empty, and so are lists.
 *
 * @param part the index of its {@link Part}, which gives it its colour
 * @param facts its size or its share, in words
 * @param classes those in which it is strongest
 * @param centre a cluster's mean row of a table, in words
 */
record Card(
    String part, String name, String facts, String classes, Meaning meaning, String centre) {
  /**
   * What an atom or a cluster stands for, in the one way that suits the data.
   *
   * @param image a PNG file in Base64
   * @param curve one at most
   * @param traits how the rows of a table differ from all rows
   * @param bars its words or genes
   */
  record Meaning(String image, List<Curve> curve, List<Trait> traits, List<Bar> bars) {}

  /**
   * A line of a description.
   *
   * @param level "high" or "low" for a number, and otherwise empty
   */
  record Trait(String level, String text) {}

  /** An attribute with its value, whose bar has a percentage of the longest one's length. */
  record Bar(String name, String value, long percent, boolean negative) {
    /** The bar of a signed size, among bars whose largest size is {@code most}. */
    static Bar of(String name, String value, double size, double most) {
      return new Bar(name, value, Math.round(100 * Math.abs(size) / most), size < 0);
    }
  }
}
