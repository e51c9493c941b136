package cnsc.sketch;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;

/**
 * Conditional Random Sampling (Li, Church and Hastie, 2008): one sketch for any sum over columns.
 *
 * @param width D, the number of columns
 * @param size k, the most nonzeros that a row keeps
 */
public record SampleSketch(long width, int size, long seed) {
  /** A row's first nonzeros in the permuted order. */
  public static final class Sample {
    private final SampleSketch maker;
    private final long[] places;
    private final double[] values;

    /** The row is fully known in so many places. */
    private final long known;

    private Sample(SampleSketch maker, long[] places, double[] values, long known) {
      this.maker = maker;
      this.places = places;
      this.values = values;
      this.known = known;
    }

    /** Opens what {@link #toBytes} gave. Other or damaged bytes are refused. */
    public static Sample fromBytes(byte[] bytes) {
      ByteBuffer in = ByteForm.SAMPLE.read(bytes);
      SampleSketch maker = new SampleSketch(in.getLong(), (int) in.getLong(), in.getLong());
      long known = in.getLong();
      int count = in.remaining() / (Long.BYTES + Double.BYTES);
      Sample sample = new Sample(maker, new long[count], new double[count], known);
      Arrays.setAll(sample.places, t -> in.getLong());
      Arrays.setAll(sample.values, t -> in.getDouble());
      return sample;
    }

    /** The sample with its settings: 40 bytes, and 16 for each nonzero that it keeps. */
    public byte[] toBytes() {
      return ByteForm.SAMPLE.write(
          4 + 2 * places.length,
          out -> {
            out.putLong(maker.width).putLong(maker.size).putLong(maker.seed).putLong(known);
            Arrays.stream(places).forEach(out::putLong);
            Arrays.stream(values).forEach(out::putDouble);
          });
    }
  }

  public SampleSketch {
    Checks.require(width >= 1, "The width must be at least 1, not " + width + ".");
    Checks.requireSize(size, 2);
  }

  /** Sketches a row, given its values in ascending columns from 0. */
  public Sample of(long[] columns, double[] values) {
    Checks.requireRow(columns, values);
    Checks.require(
        columns.length == 0 || (columns[0] >= 0 && columns[columns.length - 1] < width),
        "A column is outside the width: count them from 0.");
    Permutation permutation = new Permutation(width, seed);
    TreeMap<Long, Double> first = new TreeMap<>();
    boolean whole = true;
    for (int t = 0; t < columns.length; t++) {
      if (values[t] != 0) {
        first.put(permutation.of(columns[t]), values[t]);
      }
      if (first.size() > size) {
        first.pollLastEntry();
        whole = false;
      }
    }
    return new Sample(
        this,
        first.keySet().stream().mapToLong(place -> place).toArray(),
        first.values().stream().mapToDouble(value -> value).toArray(),
        whole ? width : first.lastKey());
  }

  /** Estimates Σ term(x, x′) over all columns. The term must be 0 where both values are. */
  public double sum(Sample first, Sample second, DoubleBinaryOperator term) {
    long known = known(first, second);
    double sum = 0;
    int s = 0;
    int t = 0;
    while (true) {
      long left = s < first.places.length ? first.places[s] : known;
      long right = t < second.places.length ? second.places[t] : known;
      if (Math.min(left, right) >= known) {
        return sum * ((double) width / known);
      }
      sum +=
          term.applyAsDouble(
              left <= right ? first.values[s++] : 0, right <= left ? second.values[t++] : 0);
    }
  }

  /** Estimates the three-way association Σ x·x′·x″. */
  public double association(Sample first, Sample second, Sample third) {
    long known = Math.min(known(first, second), known(first, third));
    double sum = 0;
    for (int t = 0; t < first.places.length && first.places[t] < known; t++) {
      sum += first.values[t] * valueAt(second, first.places[t]) * valueAt(third, first.places[t]);
    }
    return sum * ((double) width / known);
  }

  private long known(Sample first, Sample second) {
    Checks.require(
        equals(first.maker) && equals(second.maker),
        "The samples were made with other settings: make all with the same.");
    return Math.min(first.known, second.known);
  }

  private static double valueAt(Sample sample, long place) {
    int found = Arrays.binarySearch(sample.places, place);
    return found < 0 ? 0 : sample.values[found];
  }
}
