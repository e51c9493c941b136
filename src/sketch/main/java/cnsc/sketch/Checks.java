package cnsc.sketch;

import java.util.Arrays;

/** Refusals that the sketches share. */
final class Checks {
  static final int LARGEST_SIZE = 1_000_000;

  private Checks() {}

  static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  static void requireSize(int size, int least) {
    require(
        size >= least && size <= LARGEST_SIZE,
        "The size must be from " + least + " to 1,000,000, not " + size + ".");
  }

  static void requireRow(long[] columns, double[] values) {
    require(columns.length == values.length, "A row needs one value for each of its columns.");
    for (int t = 0; t < values.length; t++) {
      if (!Double.isFinite(values[t]) || (t > 0 && columns[t] <= columns[t - 1])) {
        throw new IllegalArgumentException(
            "Column "
                + columns[t]
                + " is out of order, or its value is missing or infinite: give finite values in"
                + " ascending columns.");
      }
    }
  }

  static void requireLength(int due, int... lengths) {
    if (!Arrays.stream(lengths).allMatch(length -> length == due)) {
      throw new IllegalArgumentException(
          "A sketch of " + due + " values is due: make all with the same settings.");
    }
  }
}
