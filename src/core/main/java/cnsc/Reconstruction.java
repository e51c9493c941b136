package cnsc;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Residuals;
import cnsc.internal.task.patches.Denoiser;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Rebuilds the rows of an {@link Encoding}, and compares them with their observed values. */
interface Reconstruction {
  double[] row(int row);

  double value(int row, int attribute);

  double residual(int row);

  double cosine(int row);

  /**
   * Takes the codes as lengths. Pooled codes cannot rebuild an image, which is denoised instead.
   */
  static Reconstruction of(Model model, Table rows, Code[] codes, int threads) {
    Dictionary dictionary = model.fitted().dictionary();
    return model.patches().isPresent()
        ? new OfImages(
            new Denoiser(
                model.patches().get(), dictionary, Setting.NOISE.valueIn(model.options()), threads),
            rows)
        : new OfCodes(model, dictionary, rows, codes);
  }

  /** Each row is the mix of atoms that its code gives. */
  record OfCodes(Model model, Dictionary dictionary, Table rows, Code[] codes)
      implements Reconstruction {
    @Override
    public double[] row(int row) {
      return dictionary.decode(codes[row].toArray(model.size()), dictionary.rowLength(rows, row));
    }

    @Override
    public double value(int row, int attribute) {
      return dictionary.decode(codes[row], attribute, dictionary.rowLength(rows, row));
    }

    @Override
    public double residual(int row) {
      return new Residuals(dictionary, model.encoder(1)).length(rows, row, codes[row]);
    }

    @Override
    public double cosine(int row) {
      return new Residuals(dictionary, model.encoder(1)).cosine(rows, row, codes[row]);
    }
  }

  /** An image can only be denoised whole, so the last one is kept for further questions on it. */
  final class OfImages implements Reconstruction {
    private record Denoised(int row, double[] values) {}

    private final Denoiser denoiser;
    private final Table rows;
    private volatile @Nullable Denoised last;

    OfImages(Denoiser denoiser, Table rows) {
      this.denoiser = denoiser;
      this.rows = rows;
    }

    @Override
    public double[] row(int row) {
      return denoised(row).clone();
    }

    @Override
    public double value(int row, int attribute) {
      return denoised(row)[attribute];
    }

    @Override
    public double residual(int row) {
      double[][] pair = observedAndRebuilt(row);
      return MathArrays.distance(pair[0], pair[1]);
    }

    @Override
    public double cosine(int row) {
      double[][] pair = observedAndRebuilt(row);
      return Vectors.cosine(pair[0], pair[1]);
    }

    private double[] denoised(int row) {
      Denoised image = last;
      if (image == null || image.row() != row) {
        image = new Denoised(row, denoiser.rebuild(rows, row));
        last = image;
      }
      return image.values();
    }

    private double[][] observedAndRebuilt(int row) {
      double[] values = rows.values(row);
      int[] observed =
          IntStream.range(0, values.length).filter(c -> !Double.isNaN(values[c])).toArray();
      return new double[][] {
        Vectors.picked(values, observed), Vectors.picked(denoised(row), observed)
      };
    }
  }
}
