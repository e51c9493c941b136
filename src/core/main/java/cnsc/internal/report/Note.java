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
    ATOMS("Atoms", "%s, because %s", false),
    ATOMS_BY_DEFAULT("Atoms", "%s (the default)", false),
    ATOMS_BY_SWEEP("Atoms", "%s, by a sweep. %s", false),
    ATOMS_ABOVE_SWEEP(
        "Atoms", "%s, because that many atoms were given. The sweep found: %s", false),
    STRAY_ROWS(
        "Stray rows",
        "%s got less weight, because their values lie far beyond those of all other rows",
        false),
    SCALE("Scale", "%s, because %s", true),
    CONSTANT("Constant", "%s; constant attributes are left out of the atoms", true),
    LOSS("Kind of loss", "%s, because %s", true),
    SHARED(
        "Attributes",
        "the %s that the data and the dictionary share are used, and these are not: %s",
        true),
    ZEROS("Zeros", "zeros are missing values, unless a sparse row lists them", true),
    ROW_SPARSITY(
        "Sparsity",
        "the penalty follows each row's own length, so that short rows get codes too",
        true),
    SELECTION("Selection", "each row keeps only the atoms that its data supports", true),
    NOISE("Noise", "about %s in a typical image; rebuilding estimates it for each image", true),
    PATCHES(
        "Patches",
        "%1$sx%1$s, of %2$s images of %3$sx%4$s; the figures above come from a sample of the"
            + " patches. Codes are pooled on a grid of %5$sx%5$s",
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
        "%s (how well a row's cluster predicts those of its neighbours, in bits: %s; the first rule"
            + " wins a near tie)",
        false),
    RULE_OF_WORDS("Rule", "%s, because %s", false),
    UPDATE("Updated", "with %s rows; the loss above is measured on those", false),
    ESTIMATED_MOMENTS(
        "Earlier rows", "their moments are estimated from the atoms' shares and usage", false),
    TAKEN_OVER("Taken over", "%s; these now stand for parts of the new rows", false),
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
