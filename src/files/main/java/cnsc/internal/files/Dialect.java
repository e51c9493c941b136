package cnsc.internal.files;

import java.util.List;
import java.util.Set;

/**
 * What a user says about how a delimited file is written. The file's first lines show the rest.
 *
 * @param separator one character, or empty if the first lines are to show it
 * @param skip the number of lines above the header
 * @param noHeader whether the first line is data
 * @param header whether the first line is names, even if they are numbers
 * @param missing marks for a missing value, beside the usual ones
 * @param comments lines that start with one of these are skipped
 * @param escape whether a quote in quoted text is written with a backslash
 * @param classes the columns that hold classes, which may be any text
 * @param texts further columns that are text, whatever they hold
 * @param transpose whether the file's lines are attributes
 * @param lenient whether the host has no options to settle a doubt with. Then text among numbers is
 *     handed on as text, and numbers in the first line are names.
 */
public record Dialect(
    String separator,
    DecimalMark decimalMark,
    int skip,
    boolean noHeader,
    boolean header,
    Set<String> missing,
    List<String> comments,
    boolean escape,
    Set<String> classes,
    List<String> texts,
    boolean transpose,
    boolean lenient) {
  /** Leaves everything to the file. */
  public static final Dialect DEFAULT = unstated(List.of(), false);

  /** Leaves everything to the file, but that these columns are text. */
  static Dialect unstated(List<String> texts, boolean lenient) {
    return new Dialect(
        "",
        DecimalMark.UNSTATED,
        0,
        false,
        false,
        Set.of(),
        List.of(),
        false,
        Set.of(),
        texts,
        false,
        lenient);
  }

  /** Whether --comment names a line's start. */
  boolean isComment(String line) {
    return comments.stream().anyMatch(mark -> !mark.isEmpty() && line.startsWith(mark));
  }

  /** Whether a cell's text stands for a missing value. */
  boolean isGap(String cell) {
    return Numbers.isGap(cell) || missing.contains(cell);
  }
}
