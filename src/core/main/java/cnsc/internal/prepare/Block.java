package cnsc.internal.prepare;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Prepared rows X (n × d) in memory, with their weights W. The fit reaches them through two
 * products. Codes and right-hand sides are held by atom, as r × n.
 */
public abstract sealed class Block permits DenseBlock, SparseBlock {
  private final int width;
  private final float[] weights;
  private final double[] squaredLengths;
  private final boolean hasNegatives;
  private final double totalWeight;
  private final double energy;
  private boolean isEstimate;
  private int[] placesInWhole = {};

  Block(int width, float[] weights, double[] squaredLengths, boolean hasNegatives) {
    this.width = width;
    this.weights = weights;
    this.squaredLengths = squaredLengths;
    this.hasNegatives = hasNegatives;
    double[] wide = Vectors.toDoubles(weights);
    totalWeight = Vectors.sum(wide);
    energy = Vectors.dot(wide, squaredLengths);
  }

  /**
   * Reads and prepares a row. One of weight 0 counts as zeros, as it may be beyond the others' unit
   * and 0 · ∞ is NaN.
   */
  static void read(Table table, int index, float weight, Preparation preparation, Row row) {
    if (weight > 0) {
      table.read(index, row);
      preparation.apply(row);
    } else {
      row.startSparse();
    }
  }

  /** Sets {@code out} (p × n) to atoms · Xᵀ. */
  public abstract void correlate(float[][] atoms, float[][] out, Workers workers);

  /** Sets {@code out} (p × d) to codes · W · X. */
  public abstract void combine(float[][] codes, float[][] out, Workers workers);

  /**
   * Multiplies some rows by the atoms, with the bits of {@link #correlate}: {@code out[i - from]}
   * gets row i's.
   */
  public abstract void correlateRows(
      int from, int to, float[][] atomsByColumn, float[][] out, Scratch scratch);

  /**
   * Adds sparse codes' GᵀWX to the sums of the atoms from {@code first} up to {@code end}. Each sum
   * gets its terms in the order of the rows.
   */
  public abstract void combineSparse(
      SparseVector[] codes, int first, int end, float[][] sums, Workers workers, Scratch scratch);

  /** A copy of one row, with its zeros. */
  public abstract float[] row(int index);

  /** A row's nonzeros, which must not be changed. */
  public SparseVector nonzeros(int index) {
    return SparseVector.of(row(index));
  }

  /** Each {@link #row}. */
  public final float[][] rows() {
    return IntStream.range(0, size()).mapToObj(this::row).toArray(float[][]::new);
  }

  /** Copies one row into a buffer, in the block's layout. */
  public abstract void copyRow(int index, Row row);

  /** The prepared rows as a table, without their weights. */
  public final Table asTable() {
    return new Table() {
      @Override
      public int size() {
        return weights.length;
      }

      @Override
      public int width() {
        return width;
      }

      @Override
      public void read(int index, Row row) {
        copyRow(index, row);
      }
    };
  }

  /** The number of values that a product reads. */
  public abstract long stored();

  public abstract Layout layout();

  /** Some of the rows under new weights. The values are shared, not copied. */
  public abstract Block select(int[] rows, float[] newWeights);

  /** Some of the rows under their own weights. */
  public final Block select(int[] rows) {
    float[] own = new float[rows.length];
    for (int i = 0; i < own.length; i++) {
      own[i] = weights[rows[i]];
    }
    return select(rows, own);
  }

  public final int size() {
    return weights.length;
  }

  public final int width() {
    return width;
  }

  public final float[] weights() {
    return weights;
  }

  public final double squaredLength(int row) {
    return squaredLengths[row];
  }

  public final boolean hasNegatives() {
    return hasNegatives;
  }

  public final double totalWeight() {
    return totalWeight;
  }

  /** ‖X‖² = Σ wᵢ‖xᵢ‖². */
  public final double energy() {
    return energy;
  }

  /** The root mean square length of a row. */
  public final double typicalLength() {
    return Math.sqrt(energy / totalWeight);
  }

  /**
   * About {@code wanted} rows, weighted so that any sum over them estimates the sum over all. For
   * one seed, a larger sample contains a smaller one.
   */
  public final Block sample(int wanted, long seed) {
    if (wanted >= size()) {
      return this;
    }
    int[] rows = new int[size()];
    float[] newWeights = new float[size()];
    int count = 0;
    SplittableRandom random = Randomness.SAMPLE.generator(seed);
    for (int i = 0; i < size(); i++) {
      double chance = chance(wanted, weights[i], squaredLengths[i], totalWeight, energy);
      if (random.nextDouble() < chance) {
        rows[count] = i;
        newWeights[count++] = (float) (weights[i] / chance);
      }
    }
    int[] chosen = Arrays.copyOf(rows, count);
    Block sample = select(chosen, Arrays.copyOf(newWeights, count));
    sample.placesInWhole = chosen;
    return sample.energy > 0 ? sample.asEstimate() : this;
  }

  /** Marks the rows as a sample, or as holding guesses, so that a loss on them is an estimate. */
  public final Block asEstimate() {
    isEstimate = true;
    return this;
  }

  /** Where a row of a sample stands in the block that it was drawn from. */
  public final int placeInWhole(int row) {
    return placesInWhole[row];
  }

  public final boolean isEstimate() {
    return isEstimate;
  }

  /**
   * Importance sampling: a row's chance follows its energy and its weight, half each, so that heavy
   * rows are not missed. Dividing its weight by this keeps sums unbiased.
   */
  public static double chance(
      double wanted, double weight, double squaredLength, double totalWeight, double energy) {
    return Math.min(
        1, wanted * (weight * ((energy > 0 ? squaredLength / energy : 0) + 1 / totalWeight) / 2));
  }

  final double[] squaredLengths(int[] rows) {
    return Vectors.picked(squaredLengths, rows);
  }
}
