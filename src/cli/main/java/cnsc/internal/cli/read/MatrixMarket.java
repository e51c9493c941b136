package cnsc.internal.cli.read;

import java.io.IOException;
import java.io.LineNumberReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a real, integer or pattern matrix, in coordinate or array form. Entries may come in any
 * order.
 */
final class MatrixMarket {
  private static final Pattern BANNER =
      Pattern.compile(
          "(?i)%%MatrixMarket\\s+matrix\\s+(coordinate|array)\\s+(real|integer|pattern)\\s+(general|symmetric)\\s*");

  private final BoundedText text;
  private final LineNumberReader lines;

  MatrixMarket(BoundedText text) {
    this.text = text;
    lines = new LineNumberReader(text);
  }

  void read(Entries entries, RowSink sink) throws IOException {
    Matcher banner = BANNER.matcher(Objects.requireNonNullElse(lines.readLine(), ""));
    if (!banner.matches()) {
      throw new IllegalArgumentException(
          "line 1 must be like '%%MatrixMarket matrix coordinate real general'; complex and skew"
              + " matrices are not read.");
    }
    boolean array = banner.group(1).equalsIgnoreCase("array");
    boolean pattern = banner.group(2).equalsIgnoreCase("pattern");
    boolean symmetric = banner.group(3).equalsIgnoreCase("symmetric");
    double[] size = next(array ? 2 : 3);
    int rows = index(size[0], Integer.MAX_VALUE) + 1;
    int columns = Header.requireWidth(index(size[1], symmetric ? rows : Integer.MAX_VALUE) + 1L);
    long count =
        !array ? (long) size[2] : symmetric ? rows * (rows + 1L) / 2 : (long) rows * columns;
    int row = -1;
    int column = 0;
    for (long entry = 0; entry < count; entry++) {
      double[] numbers = next(array ? 1 : pattern ? 2 : 3);
      if (!array) {
        row = index(numbers[0], symmetric ? columns : rows);
        column = index(numbers[1], columns);
      } else if (++row == rows) {
        column++;
        row = symmetric ? column : 0;
      }
      double value = pattern ? 1 : numbers[numbers.length - 1];
      entries.add(row, column, value);
      if (symmetric && row != column) {
        entries.add(column, row, value);
      }
    }
    if (words().length > 0) {
      throw refusal("is beyond the " + count + " entries that the size line gives");
    }
    sink.start(new Header(columns, List.of(), new TreeMap<>()));
    entries.replay(rows, (index, values) -> sink.accept(index + 1L, 1, values, any -> null));
  }

  private double[] next(int count) throws IOException {
    String[] words = words();
    if (words.length != count) {
      throw refusal(
          words.length == 0
              ? "is the last, and more entries are due"
              : "must have " + count + " numbers");
    }
    try {
      return Arrays.stream(words).mapToDouble(Numbers::parse).toArray();
    } catch (NumberFormatException e) {
      throw refusal("has something other than plain, finite numbers");
    }
  }

  private String[] words() throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      text.rowEnded();
      if (!line.isBlank() && !line.startsWith("%")) {
        return Collections.list(new StringTokenizer(line)).toArray(String[]::new);
      }
    }
    return new String[0];
  }

  private int index(double fromOne, int most) {
    if (fromOne != Math.rint(fromOne) || fromOne < 1 || fromOne > most) {
      throw refusal("has an index or size that is not from 1 to " + most);
    }
    return (int) fromOne - 1;
  }

  private IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(
        "line " + lines.getLineNumber() + " " + problem + ": mend the file.");
  }
}
