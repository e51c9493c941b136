package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;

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

  /**
   * Adds a row.
   *
   * @param size ‖x‖², or its deviance from the background
   * @param loss J, or its deviance
   * @param gains its atoms' terms of ‖x‖² − J, or their counts
   */
  void add(double rowWeight, double size, double loss, int[] atoms, double[] gains) {
    error += rowWeight * loss;
    for (int t = 0; t < atoms.length; t++) {
      explained[atoms[t]] += rowWeight * gains[t];
      usage[atoms[t]] += rowWeight;
    }
    weight += rowWeight;
    energy += rowWeight * size;
    uncoded += atoms.length > 0 || size == 0 ? 0 : rowWeight;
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

  /** The same sums with atom {@code order[j]} in place j. */
  public Totals reordered(int[] order) {
    Totals moved = new Totals(order.length);
    moved.add(this);
    Arrays.setAll(moved.explained, j -> explained[order[j]]);
    Arrays.setAll(moved.usage, j -> usage[order[j]]);
    return moved;
  }

  private static double[] dividedBy(double[] values, double total) {
    double[] shares = new double[values.length];
    Arrays.setAll(shares, j -> total > 0 ? values[j] / total : 0);
    return shares;
  }
}
