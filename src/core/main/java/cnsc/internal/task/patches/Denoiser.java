package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.report.Note;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Rebuilds an image from its patches, each coded down to the noise by orthogonal matching pursuit,
 * and averages their overlaps (Elad and Aharon, 2006).
 */
public final class Denoiser {

  private static final int NOTED_IMAGES = 9;

  /** So many lines of patches are shared among the threads at a time, which bounds the memory. */
  private static final int LINES_AT_ONCE = 16;

  /** From this size on, half of the patches still cover each pixel 18 times. */
  private static final int AMPLE_SIZE = 6;

  private final Patches shape;
  private final ToDoubleFunction<Image> variance;
  private final float[][] atoms;
  private final float[][] byColumn;
  private final float[][] gram;
  private final int threads;

  /**
   * The patches of one line.
   *
   * @param lefts their first columns
   * @param noise in each, in units of the noise's length
   * @param weights how much each counts where they overlap
   */
  private record Line(int[] lefts, float[][] noise, double[] weights) {}

  /** Takes the option noise: a standard deviation, or auto. */
  public Denoiser(Patches shape, Dictionary dictionary, String level, int threads) {
    variance =
        level.equals(Setting.AUTO)
            ? NoiseLevel::variance
            : image -> Math.pow(Double.parseDouble(level), 2);
    this.shape = shape;
    atoms = dictionary.atoms();
    this.threads = threads;
    AtomViews views = new AtomViews(dictionary, 1);
    byColumn = views.byColumn();
    gram = Vectors.toFloats(views.gram());
  }

  /** The median noise of some images, for the summary. */
  public static Note noteOn(Table images, Patches shape) {
    double[] variances =
        Arrays.stream(HashSample.places(images, NOTED_IMAGES))
            .mapToDouble(i -> NoiseLevel.variance(Image.read(images, i, shape)))
            .toArray();
    double median = variances.length > 0 ? StatUtils.percentile(variances, 50) : 0;
    return Note.Topic.NOISE.of(String.format(Locale.ROOT, "%.3g", Math.sqrt(median)));
  }

  /** A row with its noise taken out and its gaps filled. */
  public double[] rebuild(Table rows, int index) {
    Image image = Image.read(rows, index, shape);
    int values = shape.patchValues();
    // The noise of n values has the squared length n·σ² ± √(2n)·σ², and a residual may have that
    // much.
    double allowed = (values + Math.sqrt(2.0 * values)) * variance.applyAsDouble(image);
    if (allowed == 0) {
      return image.toRow();
    }
    double[] noise = new double[shape.values()];
    double[] weights = new double[noise.length];
    try (Workers workers = new Workers(threads)) {
      for (int top = 0; top < image.down(); top += LINES_AT_ONCE) {
        int first = top;
        Line[] lines = new Line[Math.min(LINES_AT_ONCE, image.down() - top)];
        workers.run(
            lines.length,
            (double) lines.length * image.across() * values * atoms.length,
            (l, scratch) -> lines[l] = noiseIn(image, first + l, allowed, scratch));
        for (int l = 0; l < lines.length; l++) {
          add(lines[l], image, top + l, noise, weights);
        }
      }
    }
    double unit = Math.sqrt(allowed);
    Arrays.setAll(noise, p -> image.pixels()[p] - unit * noise[p] / weights[p]);
    return new Image(shape, noise).toRow();
  }

  /** Where patches start in a line: on the dark squares of a chessboard, and at the edges. */
  private int[] lefts(Image image, int y) {
    boolean all = shape.size() < AMPLE_SIZE || y == 0 || y == image.down() - 1;
    return IntStream.range(0, image.across())
        .filter(x -> all || (x + y) % 2 == 0 || x == 0 || x == image.across() - 1)
        .toArray();
  }

  private Line noiseIn(Image image, int y, double allowed, Scratch scratch) {
    int[] lefts = lefts(image, y);
    float[][] patches = new float[lefts.length][];
    double[] values = new double[shape.patchValues()];
    for (int p = 0; p < patches.length; p++) {
      cut(image, lefts[p], y, values);
      // Patches are measured in the noise's length, which keeps them within single precision.
      MathArrays.scaleInPlace(1 / Math.sqrt(allowed), values);
      patches[p] = Vectors.toFloats(values);
    }
    float[][] products = new float[patches.length][atoms.length];
    Products.multiplyRows(patches, patches.length, byColumn, products, atoms.length, scratch);
    Pursuit pursuit = new Pursuit(atoms, gram);
    double[] weights = new double[patches.length];
    for (int p = 0; p < patches.length; p++) {
      float[] patch = patches[p];
      // Each atom that a patch uses lets through one more dimension of its noise.
      int used = pursuit.reduce(patch, products[p]);
      weights[p] = 1.0 / (1 + used);
      // The residual has lost that much noise too, and what it holds beyond the rest is texture.
      double share = Math.min(1, (1 - (double) used / patch.length) / Vectors.dot(patch, patch));
      Vectors.scale(patch, (float) share);
    }
    return new Line(lefts, patches, weights);
  }

  private void add(Line line, Image image, int y, double[] noise, double[] weights) {
    int length = shape.size() * shape.channels();
    for (int p = 0; p < line.lefts.length; p++) {
      float[] patch = line.noise[p];
      double weight = line.weights[p];
      for (int down = 0; down < shape.size(); down++) {
        int place = image.place(line.lefts[p], y + down);
        for (int c = 0; c < length; c++) {
          noise[place + c] += weight * patch[down * length + c];
          weights[place + c] += weight;
        }
      }
    }
  }

  /**
   * Cuts a patch and subtracts each channel's mean, as a faint tint would otherwise pass for noise.
   */
  private void cut(Image image, int x, int y, double[] patch) {
    image.cut(x, y, patch);
    int channels = shape.channels();
    for (int channel = 0; channels > 1 && channel < channels; channel++) {
      double sum = 0;
      for (int c = channel; c < patch.length; c += channels) {
        sum += patch[c];
      }
      for (int c = channel; c < patch.length; c += channels) {
        patch[c] -= sum * channels / patch.length;
      }
    }
  }
}
