package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Coder.Solution;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/** Weighted sums over encoded rows. Those of two sets of rows can be added. */
public final class Totals implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] explained;
  private final double[] usage;
  private double weight;
  private double energy;
  private double error;
  private double uncoded;

  public Totals(int atoms) {
    explained = new double[atoms];
    usage = new double[atoms];
  }

  /** Adds one row. */
  void add(double rowWeight, Solution row) {
    if (rowWeight == 0) {
      return;
    }
    boolean coded = false;
    for (int t = 0; t < row.gains().length; t++) {
      if (row.code().values()[t] != 0) {
        explained[row.code().atoms()[t]] += rowWeight * row.gains()[t];
        usage[row.code().atoms()[t]] += rowWeight;
        coded = true;
      }
    }
    weight += rowWeight;
    energy += rowWeight * row.size();
    error += rowWeight * row.error();
    uncoded += coded || row.size() == 0 ? 0 : rowWeight;
  }

  public void add(Totals other) {
    Vectors.addScaled(1, other.explained, explained);
    Vectors.addScaled(1, other.usage, usage);
    weight += other.weight;
    energy += other.energy;
    error += other.error;
    uncoded += other.uncoded;
  }

  public double energy() {
    return energy;
  }

  /** J / ‖X‖², without any penalty on the atoms. */
  public double loss() {
    return energy <= 0 ? 0 : Math.max(0, error / energy);
  }

  /** The share of nonzero codes. */
  public double density() {
    return Vectors.sum(usage) / weight / usage.length;
  }

  /** The share of rows that are not zero, yet have a code that is. */
  public double uncodedShare() {
    return uncoded / weight;
  }

  /** Each atom's share of what the model explains. One that only cancels others has none. */
  public double[] shares() {
    double[] positive = Arrays.stream(explained).map(gain -> Math.max(0, gain)).toArray();
    return dividedBy(positive, Vectors.sum(positive));
  }

  /** The share of rows that use each atom. */
  public double[] usage() {
    return dividedBy(usage, weight);
  }

  /** Moves the sums of atom {@code order[j]} to place j. */
  public Totals reordered(int[] order) {
    Totals moved = new Totals(order.length);
    Arrays.setAll(moved.explained, j -> explained[order[j]]);
    Arrays.setAll(moved.usage, j -> usage[order[j]]);
    moved.weight = weight;
    moved.energy = energy;
    moved.error = error;
    moved.uncoded = uncoded;
    return moved;
  }

  private static double[] dividedBy(double[] values, double total) {
    double[] shares = new double[values.length];
    Arrays.setAll(shares, j -> total > 0 ? values[j] / total : 0);
    return shares;
  }

  /** These totals, with the shares and usage of other rows mixed in at a share of the weight. */
  public Totals mixedWith(double[] otherShares, double[] otherUsage, double share) {
    Totals mixed = reordered(MathArrays.natural(usage.length));
    System.arraycopy(
        Vectors.between(shares(), otherShares, share), 0, mixed.explained, 0, usage.length);
    System.arraycopy(
        MathArrays.scale(weight, Vectors.between(usage(), otherUsage, share)),
        0,
        mixed.usage,
        0,
        usage.length);
    mixed.uncoded *= 1 - share;
    return mixed;
  }
}
