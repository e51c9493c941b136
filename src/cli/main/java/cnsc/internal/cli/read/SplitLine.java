package cnsc.internal.cli.read;

/**
 * One line without quotes, cut at its separators, with the value of each cell that is a short whole
 * number. Large tables are mostly of counts or pixels, whose lengths no processor can predict, so
 * the loop over the characters has no branch. For one thread.
 */
final class SplitLine {
  /** The least number of each length without a leading zero, which may belong to an id. */
  private static final int[] LEAST = {
    Integer.MAX_VALUE, 0, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  final char[] text;
  private final char separator;

  /** Where each cell ends, after the place before the line's start. */
  private int[] ends = {};

  /** Each cell's digits as a number, which is negative if it has any other character. */
  private int[] numbers = {};

  private int cells;

  SplitLine(char[] text, char separator) {
    this.text = text;
    this.separator = separator;
  }

  /** Moves to the line from one place up to the \n at another. */
  void cut(int from, int end) {
    if (ends.length < end - from + 2) {
      ends = new int[2 * (end - from + 1)];
      numbers = new int[ends.length];
    }
    ends[0] = from - 1;
    int cell = 1;
    int number = 0;
    int other = 0;
    for (int at = from; at <= end; at++) {
      ends[cell] = at;
      numbers[cell] = number | (other & Integer.MIN_VALUE);
      int digit = text[at] - '0';
      int goesOn = -(text[at] ^ separator) >> 31;
      number = (10 * number + digit) & goesOn;
      other = (other | digit | (9 - digit)) & goesOn;
      cell += 1 + goesOn;
    }
    cells = cell;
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

  /** A cell's value if it is up to nine digits with no leading zero, and otherwise −1. */
  int whole(int cell) {
    int length = length(cell);
    return length < LEAST.length && numbers[cell + 1] >= LEAST[length] ? numbers[cell + 1] : -1;
  }
}
