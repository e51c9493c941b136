package cnsc.internal.nnls;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;

/**
 * Improves one sparse code by coordinate descent on a working set: its support, and the few atoms
 * that most want to join it. That costs s·r for the gradient and s² for a sweep, where a sweep over
 * all atoms costs r². For one thread.
 *
 * <p>The atoms of one code are much alike, so a step of one alone mostly changes the code's length,
 * and must be short. Therefore the largest member, the pivot, is eliminated as in Gauss's method:
 * it makes up for each step of the others. That takes a third of the sweeps. Without it, a fit of
 * 200 atoms takes 50% more iterations on photographs, 9% more on digits, and as many on text.
 */
public final class WorkingSet {
  /** A working set gains this many atoms, and one more for every four in the support. */
  private static final int FEWEST_NEWCOMERS = 4;

  /** Atoms that are alike in more than one direction may still take some tens of sweeps. */
  private static final int MOST_SWEEPS = 30;

  /** A member with less than this share outside the pivot's direction takes no steps of its own. */
  private static final float APART = 1e-4f;

  private final float[][] gram;

  private final float shift;
  private final boolean signed;
  private final double enough;
  private final Violators violators;
  private final float[] descent;
  private final float[] sizes;
  private final int[] members;
  private final float[] values;
  private final float[] slopes;
  private final float[] inverses;
  private final float[] before;
  private final float[] withPivot;
  private float[][] small = {};

  /** Sweeps end when the squared movement of one is the share {@code enough} of the first's. */
  public WorkingSet(float[][] gram, double lambda, boolean signed, double enough) {
    this.enough = enough;
    this.gram = gram;

    this.signed = signed;
    shift = (float) (lambda / 2);
    violators = new Violators(gram.length);
    descent = new float[gram.length];
    sizes = signed ? new float[gram.length] : descent;
    members = new int[gram.length];
    values = new float[gram.length];
    slopes = new float[gram.length];
    inverses = new float[gram.length];
    before = new float[gram.length];
    withPivot = new float[gram.length];
  }

  /** A better code for a row with these products with the atoms. Its atoms come in any order. */
  public SparseVector improve(float[] products, SparseVector code, int rounds) {
    int size = code.columns().length;
    System.arraycopy(code.columns(), 0, members, 0, size);
    System.arraycopy(code.values(), 0, values, 0, size);
    for (int round = 0; round < rounds; round++) {
      int widened = widen(products, size);
      if (widened > 0) {
        descend(widened);
      }
      size = 0;
      for (int p = 0; p < widened; p++) {
        members[size] = members[p];
        values[size] = values[p];
        size += Vectors.oneIfNonzero(values[p]);
      }
    }
    return new SparseVector(Arrays.copyOf(members, size), Arrays.copyOf(values, size));
  }

  /** Adds the newcomers, sets each member's slope b − H·g, and returns the size of the set. */
  private int widen(float[] products, int size) {
    for (int p = 0; p < size; p++) {
      slopes[p] = -values[p];
    }
    System.arraycopy(products, 0, descent, 0, descent.length);
    Kernel.gather(slopes, members, 0, size, gram, descent, 0, descent.length);
    for (int p = 0; p < size; p++) {
      slopes[p] = descent[members[p]];
      descent[members[p]] = 0;
    }

    for (int j = 0; signed && j < sizes.length; j++) {
      sizes[j] = Math.abs(descent[j]);
    }
    int count = violators.find(sizes, shift, Math.min(sizes.length, FEWEST_NEWCOMERS + size / 4));
    for (int rank = 0; rank < count; rank++) {
      members[size + rank] = violators.get(rank);
      values[size + rank] = 0;
      slopes[size + rank] = descent[violators.get(rank)];
    }
    return size + count;
  }

  private void descend(int size) {
    int pivot = 0;
    for (int p = 0; p < size; p++) {
      before[p] = values[p];
      pivot = Math.abs(values[p]) > Math.abs(values[pivot]) ? p : pivot;
    }
    float[] row = gram[members[pivot]];
    for (int p = 0; p < size; p++) {
      withPivot[p] = row[members[p]];
    }
    // A code of zeros has no pivot.
    float inverse =
        values[pivot] != 0 && withPivot[pivot] > Float.MIN_NORMAL ? 1 / withPivot[pivot] : 0;
    float slope = slopes[pivot] - Math.copySign(shift, values[pivot]);
    eliminate(inverse, slope, size);
    float first = sweep(size);
    float moved = first;
    for (int sweeps = 1; sweeps < MOST_SWEEPS && moved > enough * first; sweeps++) {
      moved = sweep(size);
    }
    for (int p = 0; p < size; p++) {
      slope -= withPivot[p] * (values[p] - before[p]);
    }
    values[pivot] += slope * inverse;
    if (values[pivot] * before[pivot] < 0) {
      goBackUntilZero(pivot, size);
    }
  }

  /** Sets the members' Gram matrix and slopes to those outside the pivot's direction. */
  private void eliminate(float pivotInverse, float pivotSlope, int size) {
    if (small.length < size) {
      small = new float[2 * size][2 * size];
    }
    for (int p = 0; p < size; p++) {
      float[] row = gram[members[p]];
      float[] own = small[p];
      float share = withPivot[p] * pivotInverse;
      for (int q = 0; q < size; q++) {
        own[q] = row[members[q]] - share * withPivot[q];
      }
      slopes[p] -= share * pivotSlope;
      inverses[p] = own[p] > APART * row[members[p]] + Float.MIN_NORMAL ? 1 / own[p] : 0;
    }
  }

  /** Shortens a move that took a member past zero. J is convex, so the rest still lowers it. */
  private void goBackUntilZero(int member, int size) {
    float kept = before[member] / (before[member] - values[member]);
    for (int p = 0; p < size; p++) {
      values[p] = before[p] + kept * (values[p] - before[p]);
    }
    values[member] = 0;
  }

  /** Updates each member once, and returns the squared movement. */
  private float sweep(int size) {
    float moved = 0;
    for (int p = size - 1; p >= 0; p--) {
      float free = values[p] * small[p][p] + slopes[p];
      float value =
          (Vectors.positivePart(free - shift) - (signed ? Vectors.positivePart(-free - shift) : 0))
              * inverses[p];
      float change = values[p] - value;
      if (change != 0 && inverses[p] > 0) {
        values[p] = value;
        moved += change * change;
        Vectors.addScaledShort(change, small[p], slopes, size);
      }
    }
    return moved;
  }
}
