package cnsc.internal.report;

import cnsc.spi.Message;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A fact about a fit, such as a choice that was made for the user. It is saved as its topic and its
 * values, and worded only when a summary is printed.
 */
public record Note(Topic topic, List<String> values) {
  /** What a note is about, with its wording. */
  public enum Topic {
    ATOMS("Atoms", "%s, as %s", false),
    ATOMS_BY_SWEEP("Atoms", "%s, by a sweep. %s", false),
    ATOMS_ABOVE_SWEEP("Atoms", "%s, as so many were given. The sweep: %s", false),
    STRAY_ROWS(
        "Stray rows", "%s got less weight, for values far beyond those of all other rows", false),
    SCALE("Scale", "%s, as %s", true),
    CONSTANT("Constant", "%s, left out of the atoms", true),
    LOSS("Kind of loss", "%s, as %s", true),
    SHARED("Attributes", "the %s that the data and the dictionary share; not used are %s", true),
    ZEROS("Zeros", "are gaps, but for those that a sparse row lists", true),
    ROW_SPARSITY(
        "Sparsity", "follows each row's own length, so that short rows get codes too", true),
    SELECTION("Selection", "each row keeps only the atoms that its data supports", true),
    NOISE("Noise", "about %s in a typical image; rebuilding estimates it for each", true),
    PATCHES(
        "Patches",
        "%1$sx%1$s, of %2$s images of %3$sx%4$s; the figures above are of a sample of them. Codes"
            + " are pooled on a grid of %5$sx%5$s",
        true),
    BY_CLASS(
        "By class",
        "%s classes have atoms of their own, weighted by the class's probability (%s%% right on"
            + " held-out rows)",
        true),
    BY_RANGE(
        "By class",
        "%s ranges have atoms of their own, weighted by how near the predicted number is (a"
            + " held-out root mean square error of %s)",
        true),
    GUESS("Guessed", "%s", true),
    TOTALS("Totals", "%s", false),
    CLUSTERS("Clusters", "%s, %s", false),
    RULE(
        "Rule",
        "%s (bits that a row's cluster tells about its neighbours: %s; a near tie goes to the"
            + " first)",
        false),
    RULE_OF_WORDS("Rule", "%s, as %s", false),
    UPDATE("Updated", "with %s rows, which the loss is of", false),
    ESTIMATED_MOMENTS(
        "Earlier rows", "their moments are estimated from the atoms' shares and usage", false),
    TAKEN_OVER("Taken over", "%s, by parts of the new rows", false),
    DEGREES_MOVED("Degrees moved", "%s", false),
    /** A whole line from a file that has no topics, on how rows are prepared or encoded. */
    SAVED_CHOICE("", "%s", true),
    /** Any other line of such a file. */
    SAVED_REMARK("", "%s", false);

    private final String label;
    private final String wording;
    private final boolean lasting;

    Topic(String label, String wording, boolean lasting) {
      this.label = label;
      this.wording = wording;
      this.lasting = lasting;
    }

    /** A note with the values that this topic's wording takes. */
    public Note of(Object... values) {
      return new Note(
          this, Arrays.stream(values).map(value -> Message.of(value).toString()).toList());
    }
  }

  /** A note from model formats 2 and 3, which saved the summary's lines. */
  public static Note ofSavedLine(String line) {
    boolean lasting =
        Stream.of(Topic.values())
            .anyMatch(topic -> topic.lasting && line.startsWith(topic.label + ":"));
    return new Note(lasting ? Topic.SAVED_CHOICE : Topic.SAVED_REMARK, List.of(line));
  }

  /** Whether the note still holds after an update. */
  public boolean outlastsUpdates() {
    return topic.lasting;
  }

  /** The note as a line of the summary. */
  @Override
  public String toString() {
    String label = topic.label.isEmpty() ? "" : "%-14s ".formatted(topic.label + ":");
    return label + topic.wording.formatted(values.toArray());
  }
}
