package cnsc.internal.loss;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** A row's code, as its nonzero values and their atoms, in any order. */
public record Code(int[] atoms, double[] values) {
  public static final Code ZERO = new Code(new int[0], new double[0]);

  /** With the entries of a code of other atoms. */
  public Code and(Code other) {
    return new Code(
        IntStream.concat(Arrays.stream(atoms), Arrays.stream(other.atoms)).toArray(),
        MathArrays.concatenate(values, other.values));
  }

  /** With a value for each of so many atoms. */
  public double[] toArray(int size) {
    double[] all = new double[size];
    for (int t = 0; t < atoms.length; t++) {
      all[atoms[t]] = values[t];
    }
    return all;
  }

  public double get(int atom) {
    for (int t = 0; t < atoms.length; t++) {
      if (atoms[t] == atom) {
        return values[t];
      }
    }
    return 0;
  }

  /** With each value times its atom's factor, and times one more. */
  public Code times(double[] byAtom, double factor) {
    double[] scaled = new double[values.length];
    Arrays.setAll(scaled, t -> values[t] * byAtom[atoms[t]] * factor);
    return new Code(atoms, scaled);
  }

  /** With sizes that sum to 1, unless there are none. */
  public Code asShares() {
    double total = Arrays.stream(values).map(Math::abs).sum();
    return new Code(atoms, Arrays.stream(values).map(value -> value / total).toArray());
  }

  public Code withoutZeros() {
    int[] used = IntStream.range(0, atoms.length).filter(t -> values[t] != 0).toArray();
    return new Code(Arrays.stream(used).map(t -> atoms[t]).toArray(), Vectors.picked(values, used));
  }

  /** One column of g·F. */
  public double mix(float[][] dictionary, int column) {
    double sum = 0;
    for (int t = 0; t < atoms.length; t++) {
      sum += values[t] * dictionary[atoms[t]][column];
    }
    return sum;
  }

  /** In single precision, and divided by a unit. */
  public SparseVector rounded(double unit) {
    float[] single = new float[values.length];
    for (int t = 0; t < single.length; t++) {
      single[t] = (float) (values[t] / unit);
    }
    return new SparseVector(atoms, single);
  }

  /**
   * Drops the zeros, gives atom j the number {@code numbers[j]}, and multiplies the values by a
   * factor.
   */
  public Code renumbered(int[] numbers, double factor) {
    int[] kept = new int[atoms.length];
    double[] scaled = new double[atoms.length];
    int count = 0;
    for (int t = 0; t < atoms.length; t++) {
      kept[count] = numbers[atoms[t]];
      scaled[count] = factor * values[t];
      count += values[t] == 0 ? 0 : 1;
    }
    return count == kept.length
        ? new Code(kept, scaled)
        : new Code(Arrays.copyOf(kept, count), Arrays.copyOf(scaled, count));
  }

  /** With atom j under the number {@code numbers[j]}. The values are shared. */
  public Code renumbered(int[] numbers) {
    int[] moved = new int[atoms.length];
    Arrays.setAll(moved, t -> numbers[atoms[t]]);
    return new Code(moved, values);
  }
}
