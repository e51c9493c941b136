package cnsc.internal.files;

/**
 * One line without quotes, cut at its separators. Large tables are mostly of counts or pixels,
 * whose lengths no processor can predict, so neither cutting nor reading those has a branch. For
 * one thread.
 */
final class SplitLine {
  /** The place of the line's start, which leaves room to look back from a short first cell. */
  static final int START = 4;

  /** The least number of each length without a leading zero, which may belong to an id. */
  private static final int[] LEAST = {Integer.MAX_VALUE, 0, 10, 100, 1000, Integer.MAX_VALUE};

  private final char separator;
  private char[] text = {};

  /** Where each cell ends, after the place before the line's start. */
  private int[] ends = {};

  private int cells;

  SplitLine(char separator) {
    this.separator = separator;
  }

  /** Moves to the line of a text from one place up to the \n at another. */
  void cut(String lines, int from, int end) {
    int last = START + end - from;
    if (text.length <= last) {
      text = new char[last + 1 + last / 4];
      ends = new int[text.length];
    }
    lines.getChars(from, end + 1, text, START);
    ends[0] = START - 1;
    int cell = 1;
    for (int at = START; at < last; at++) {
      ends[cell] = at;
      cell += ((text[at] ^ separator) - 1) >>> 31;
    }
    ends[cell] = last;
    cells = cell;
  }

  /** The line with its \n, from {@link #START} on. */
  char[] text() {
    return text;
  }

  int cells() {
    return cells;
  }

  int offset(int cell) {
    return ends[cell] + 1;
  }

  int length(int cell) {
    return ends[cell + 1] - ends[cell] - 1;
  }

  /**
   * Reads cells from one on while they are up to four digits with no leading zero, and returns the
   * first that is not, or the end.
   */
  int readWholes(int first, int end, double[] values) {
    for (int cell = first; cell < end; cell++) {
      int after = ends[cell + 1];
      int length = after - ends[cell] - 1;
      int ones = text[after - 1] - '0';
      int tens = (text[after - 2] - '0') & ((1 - length) >> 31);
      int hundreds = (text[after - 3] - '0') & ((2 - length) >> 31);
      int thousands = (text[after - 4] - '0') & ((3 - length) >> 31);
      int number = ones + 10 * tens + 100 * hundreds + 1000 * thousands;
      int doubts =
          ones
              | tens
              | hundreds
              | thousands
              | (9 - ones)
              | (9 - tens)
              | (9 - hundreds)
              | (9 - thousands);
      if (doubts < 0 || number < LEAST[Math.min(length, LEAST.length - 1)]) {
        return cell;
      }
      values[cell] = number;
    }
    return end;
  }
}
