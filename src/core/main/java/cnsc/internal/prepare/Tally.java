package cnsc.internal.prepare;

/**
 * The weight of each small whole number in each column. Counts and pixels repeat few values, so a
 * survey adds each of them once, and not once for every cell.
 */
final class Tally {
  /** Pixels go up to this. */
  private static final int HIGHEST = 255;

  /** So many weights stay in the processor's cache. */
  private static final int MOST_PLACES = 1 << 18;

  /** Each level costs a look at every column in the end, which so many rows pay for. */
  private static final int ROWS_PER_LEVEL = 16;

  /** Takes a value that a column has with some weight. */
  interface Receiver {
    void accept(int column, double value, double weight);
  }

  private final int width;
  private final int highest;

  /** All columns' weights of the value 1, then those of 2, and so on. */
  private final double[] weights;

  Tally(int width, int rows) {
    this.width = width;
    highest = Math.min(Math.min(HIGHEST, rows / ROWS_PER_LEVEL), MOST_PLACES / Math.max(1, width));
    weights = new double[highest * width];
  }

  /** Adds a value if it is a small whole number, and tells whether it was. */
  boolean takes(int column, double value, double weight) {
    int whole = (int) value;
    boolean small = whole == value && whole > 0 && whole <= highest;
    if (small) {
      weights[(whole - 1) * width + column] += weight;
    }
    return small;
  }

  void forEach(Receiver receiver) {
    for (int whole = 1, place = 0; whole <= highest; whole++) {
      for (int column = 0; column < width; column++, place++) {
        if (weights[place] > 0) {
          receiver.accept(column, whole, weights[place]);
        }
      }
    }
  }
}
