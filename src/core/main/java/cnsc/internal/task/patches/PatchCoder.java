package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Codes an image's patches, and pools their codes. Only one line of patches is held at a time. */
public final class PatchCoder {
  /** A step below this, on a patch of unit length, no longer shows in the pooled codes. */
  private static final float LEAST_STEP = 0.02f;

  /**
   * Up to so many places on a side, patches start a pixel apart. Beyond, they may lie up to half
   * their size apart.
   */
  private static final int DENSE_PLACES = 32;

  /** An atom that the first step leaves further below the threshold seldom comes back. */
  private static final float MARGIN = 0.02f;

  /**
   * If a pooling cell has at least this many places on a side, only every other patch is coded.
   * Saved models' codes depend on this, as on the other constants here.
   */
  private static final int CHEQUERED_CELL = 4;

  private static final int ROWS_PER_TASK = 16;

  private final PatchCutter cutter;
  private final Patches shape;
  private final float[][] byColumn;
  private final float[][] gram;

  /** λ/2, which a correlation must exceed for its atom to lower the loss. */
  private final float threshold;

  public PatchCoder(PatchCutter cutter, Dictionary dictionary) {
    this.cutter = cutter;
    shape = cutter.shape();
    try (Workers one = new Workers(1)) {
      byColumn = Products.transposed(dictionary.atoms(), one);
      gram =
          Arrays.stream(Products.gram(dictionary.atoms(), null, one))
              .map(Vectors::toFloats)
              .toArray(float[][]::new);
    }
    threshold = (float) (dictionary.constraint().lambda() * dictionary.preparation().unit() / 2);
  }

  /**
   * For each cell and atom, the square root of the mean code of the cell's patches. The root keeps
   * an atom that repeats from outweighing the rest.
   */
  public Code[] encode(Table rows, int threads) {
    if (rows.size() > 0) {
      cutter.input().requireWidth(rows);
    }
    Code[] codes = new Code[rows.size()];
    try (Workers workers = new Workers(threads)) {
      workers.run(
          Ranges.ofAtMost(ROWS_PER_TASK, codes.length),
          (double) codes.length * shape.values() * byColumn.length * gram.length,
          (from, to, scratch) -> {
            for (int i = from; i < to; i++) {
              workers.stopIfCallerInterrupted();
              codes[i] = pool(Image.read(rows, i, shape), scratch);
            }
          });
    }
    return codes;
  }

  private Code pool(Image image, Scratch scratch) {
    int pool = shape.pool();
    int stride =
        Math.max(
            1,
            Math.min(
                shape.size() / 2,
                Math.min(image.across(), image.down()) / Math.max(DENSE_PLACES, pool)));
    boolean chequered = Math.min(image.across(), image.down()) >= CHEQUERED_CELL * pool * stride;
    float[][] sums = new float[pool * pool][gram.length];
    int[] counts = new int[sums.length];
    float[][] patches = scratch.factors(image.across(), shape.patchValues());
    double[] patch = new double[shape.patchValues()];
    int[] cells = new int[image.across()];
    Descent descent = new Descent();
    for (int y = 0; y < image.down(); y += stride) {
      int held = 0;
      // Neighbouring patches are nearly the same, so every other one is coded, as on a chessboard.
      for (int x = chequered ? y / stride % 2 * stride : 0;
          x < image.across();
          x += chequered ? 2 * stride : stride) {
        cells[held] = y * pool / image.down() * pool + x * pool / image.across();
        counts[cells[held]]++;
        image.cut(x, y, patch);
        held += normalise(patch, patches[held]) ? 1 : 0;
      }
      float[][] correlations = scratch.zeroSums(held, gram.length);
      Kernel.multiply(patches, 0, held, byColumn.length, byColumn, correlations, 0, gram.length);
      for (int t = 0; t < held; t++) {
        descent.addCode(correlations[t], sums[cells[t]]);
      }
    }
    return roots(sums, counts);
  }

  /** Returns whether the patch is long enough for any atom to pass the threshold. */
  private boolean normalise(double[] patch, float[] normalised) {
    double factor = cutter.factor(patch);
    for (int c = 0; c < patch.length; c++) {
      normalised[c] = (float) (factor * patch[c]);
    }
    return 1 - cutter.floor() * factor * factor > threshold * threshold;
  }

  private Code roots(float[][] sums, int[] counts) {
    int r = gram.length;
    int[] places =
        IntStream.range(0, sums.length * r).filter(p -> sums[p / r][p % r] > 0).toArray();
    return new Code(
        places,
        Arrays.stream(places)
            .mapToDouble(p -> Math.sqrt(sums[p / r][p % r] / counts[p / r]))
            .toArray());
  }

  /**
   * Greedy coordinate descent on one patch's nonnegative lasso, among the atoms that are near the
   * threshold after its first step.
   */
  private final class Descent {
    private final int[] atoms = new int[gram.length];
    private final float[] steps = new float[gram.length];
    private final float[] code = new float[gram.length];

    void addCode(float[] correlations, float[] sums) {
      int first = 0;
      float largest = threshold;
      for (int j = 0; j < atoms.length; j++) {
        if (correlations[j] > largest) {
          largest = correlations[j];
          first = j;
        }
      }
      if (largest == threshold) {
        return;
      }
      Vectors.addScaled(threshold - largest, gram[first], correlations, atoms.length);
      int count = 0;
      for (int j = 0; j < atoms.length; j++) {
        atoms[count] = j;
        count += correlations[j] > threshold - MARGIN ? 1 : 0;
      }
      for (int t = 0; t < count; t++) {
        steps[t] = correlations[atoms[t]] - threshold;
        code[t] = atoms[t] == first ? largest - threshold : 0;
      }
      int best = move(0, 0, count);
      while (best >= 0) {
        float step = Math.max(steps[best], -code[best]);
        code[best] += step;
        best = move(best, step, count);
      }
      for (int t = 0; t < count; t++) {
        sums[atoms[t]] += code[t];
      }
    }

    /**
     * Takes one atom's step out of all steps, and returns the atom with the longest next one, or
     * −1.
     */
    private int move(int moved, float step, int count) {
      float[] overlaps = gram[atoms[moved]];
      float longest = LEAST_STEP;
      int best = -1;
      for (int t = 0; t < count; t++) {
        float next = steps[t] - step * overlaps[atoms[t]];
        steps[t] = next;
        if (next > longest || (code[t] > longest && -next > longest)) {
          longest = next > 0 ? next : Math.min(-next, code[t]);
          best = t;
        }
      }
      return best;
    }
  }
}
