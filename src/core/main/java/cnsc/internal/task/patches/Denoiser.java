package cnsc.internal.task.patches;

import cnsc.Patches;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Rebuilds an image from its patches, each coded down to the noise by orthogonal matching pursuit,
 * and averages their overlaps (Elad and Aharon, 2006).
 */
public final class Denoiser {
  /** A residual within this multiple of the noise's deviation counts as noise, as in the paper. */
  private static final double NOISE_GAIN = 1.15;

  /** An atom that adds less than this to the span is already in it. */
  private static final double DEPENDENT = 1e-6;

  /** So many patches tell the noise to about a percent. */
  private static final int NOISE_PATCHES = 20_000;

  private final Patches shape;
  private final double[][] atoms;
  private final double[][] byColumn;

  public Denoiser(Patches shape, Dictionary dictionary) {
    this.shape = shape;
    atoms = Arrays.stream(dictionary.atoms()).map(Vectors::toDoubles).toArray(double[][]::new);
    byColumn = new Array2DRowRealMatrix(atoms).transpose().getData();
  }

  /** A row with its noise taken out and its gaps filled. */
  public double[] rebuild(Table rows, int index) {
    Image image = Image.read(rows, index, shape);
    double[] patch = new double[shape.patchValues()];
    double allowed = patch.length * NOISE_GAIN * NOISE_GAIN * noiseVariance(image);
    double[] noise = new double[shape.values()];
    double[] weights = new double[noise.length];
    int length = shape.size() * shape.channels();
    for (int y = 0; y < image.down(); y++) {
      Workers.stopIfInterrupted();
      for (int x = 0; x < image.across(); x++) {
        cut(image, x, y, patch);
        // Each atom that a patch uses lets through one more dimension of its noise.
        double weight = 1.0 / (1 + pursue(patch, allowed));
        for (int c = 0; c < patch.length; c++) {
          int place = image.place(x, y + c / length) + c % length;
          noise[place] += weight * patch[c];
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
    List<double[]> span = new ArrayList<>();
    while (Vectors.dot(residual, residual) > allowed && span.size() < residual.length / 2) {
      double[] correlations = new double[atoms.length];
      for (int c = 0; c < residual.length; c++) {
        Vectors.addScaled(residual[c], byColumn[c], correlations);
      }
      double[] direction = atoms[Vectors.largest(correlations)].clone();
      span.forEach(
          earlier -> Vectors.addScaled(-Vectors.dot(earlier, direction), earlier, direction));
      double length = Math.sqrt(Vectors.dot(direction, direction));
      if (length < DEPENDENT) {
        break;
      }
      MathArrays.scaleInPlace(1 / length, direction);
      Vectors.addScaled(-Vectors.dot(direction, residual), direction, residual);
      span.add(direction);
    }
    return span.size();
  }

  /**
   * Images fill few directions of their patches, and noise fills all alike. So it is the mean of
   * the least eigenvalues, as many as have that mean for their median (Chen, Zhu and Heng, 2015).
   */
  private double noiseVariance(Image image) {
    int n = shape.patchValues();
    int stride = 1 + (int) Math.sqrt((double) image.across() * image.down() / NOISE_PATCHES);
    double[][] moments = new double[n][n];
    double[] patch = new double[n];
    int count = 0;
    for (int y = 0; y < image.down(); y += stride) {
      for (int x = 0; x < image.across(); x += stride, count++) {
        cut(image, x, y, patch);
        for (int c = 0; c < n; c++) {
          Vectors.addScaled(patch[c], patch, moments[c]);
        }
      }
    }
    // Each mean that is taken out leaves an eigenvalue of 0.
    double[] values =
        Arrays.stream(
                new SingularValueDecomposition(new Array2DRowRealMatrix(moments, false))
                    .getSingularValues())
            .sorted()
            .skip(shape.channels())
            .toArray();
    int kept = values.length;
    while (kept > 1 && StatUtils.mean(values, 0, kept) > values[kept / 2]) {
      kept--;
    }
    return StatUtils.mean(values, 0, kept) / count;
  }
}
