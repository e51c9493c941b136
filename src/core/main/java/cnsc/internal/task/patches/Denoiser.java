package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.report.Note;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Rebuilds an image from its patches, each coded down to the noise by orthogonal matching pursuit,
 * and averages their overlaps (Elad and Aharon, 2006).
 */
public final class Denoiser {

  /** An atom that adds less than this to the span is already in it. */
  private static final double DEPENDENT = 1e-6;

  private static final int NOTED_IMAGES = 9;

  private final Patches shape;
  private final ToDoubleFunction<Image> variance;
  private final double[][] atoms;
  private final double[][] byColumn;
  private final AtomViews views;

  /** A patch with its products with all atoms, which are cheaper to carry along than to repeat. */
  private record Direction(double[] values, double[] products) {
    /** Makes the other orthogonal to this. */
    void removeFrom(Direction other) {
      double share = Vectors.dot(values, other.values) / Vectors.dot(values, values);
      Vectors.addScaled(-share, values, other.values);
      Vectors.addScaled(-share, products, other.products);
    }
  }

  /** Takes the option noise: a standard deviation, or auto. */
  public Denoiser(Patches shape, Dictionary dictionary, String level) {
    variance =
        level.equals(Setting.AUTO)
            ? NoiseLevel::variance
            : image -> Math.pow(Double.parseDouble(level), 2);
    this.shape = shape;
    atoms = Arrays.stream(dictionary.atoms()).map(Vectors::toDoubles).toArray(double[][]::new);
    byColumn = new Array2DRowRealMatrix(atoms).transpose().getData();
    views = new AtomViews(dictionary, 1);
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
    double[] patch = new double[shape.patchValues()];
    // The noise of n values has the squared length n·σ² ± √(2n)·σ², and a residual may have that
    // much.
    double allowed = (patch.length + Math.sqrt(2.0 * patch.length)) * variance.applyAsDouble(image);
    if (allowed == 0) {
      return image.toRow();
    }
    double[] noise = new double[shape.values()];
    double[] weights = new double[noise.length];
    int length = shape.size() * shape.channels();
    for (int y = 0; y < image.down(); y++) {
      Workers.stopIfInterrupted();
      for (int x = 0; x < image.across(); x++) {
        cut(image, x, y, patch);
        // Each atom that a patch uses lets through one more dimension of its noise.
        int used = pursue(patch, allowed);
        double weight = 1.0 / (1 + used);
        // The residual has lost that much noise too, and what it holds beyond the rest is texture.
        double share =
            Math.min(1, allowed * (1 - (double) used / patch.length) / Vectors.dot(patch, patch));
        for (int c = 0; c < patch.length; c++) {
          int place = image.place(x, y + c / length) + c % length;
          noise[place] += weight * share * patch[c];
          weights[place] += weight;
        }
      }
    }
    return new Image(
            shape, MathArrays.ebeSubtract(image.pixels(), MathArrays.ebeDivide(noise, weights)))
        .toRow();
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

  /**
   * Replaces a patch by its residual, once that has at most the allowed squared length, and returns
   * the number of atoms used.
   */
  private int pursue(double[] residual, double allowed) {
    if (Vectors.dot(residual, residual) <= allowed) {
      return 0;
    }
    double[] correlations = new double[atoms.length];
    for (int c = 0; c < residual.length; c++) {
      Vectors.addScaled(residual[c], byColumn[c], correlations);
    }
    List<Direction> span = new ArrayList<>();
    while (Vectors.dot(residual, residual) > allowed && span.size() < residual.length / 2) {
      int best = Vectors.largest(correlations);
      Direction next = new Direction(atoms[best].clone(), views.gram()[best].clone());
      span.forEach(earlier -> earlier.removeFrom(next));
      if (Vectors.dot(next.values(), next.values()) < DEPENDENT * DEPENDENT) {
        break;
      }
      next.removeFrom(new Direction(residual, correlations));
      span.add(next);
    }
    return span.size();
  }
}
