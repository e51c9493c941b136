package cnsc.internal.refine;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Message;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;

/** Warns of what known atoms leave unexplained in most rows. */
final class Misfit {
  private Misfit() {}

  static List<Message> warnings(Dictionary dictionary, Table table, int threads) {
    RowCoder plain = dictionary.loss().coder(new AtomViews(dictionary, threads)).forRows();
    int[] rows = HashSample.places(table, HashSample.FOR_A_VOTE);
    int poor = 0;
    double[] blame = new double[dictionary.preparation().width()];
    for (int i : rows) {
      Code best = plain.refit(table, i, MathArrays.natural(dictionary.size())).code();
      Row row = new Row();
      table.read(i, row);
      dictionary.preparation().apply(row);
      int[] observed = Mask.takeFrom(row, dictionary.preparation()).observedColumns(blame.length);
      double[] values = row.toArray(blame.length);
      double[] squares = new double[values.length];
      for (int c : observed) {
        squares[c] = Math.pow(values[c] - best.mix(dictionary.atoms(), c), 2);
      }
      if (isOverHalf(Vectors.sum(squares), values)) {
        poor++;
        Vectors.addScaled(1 / Vectors.sum(squares), squares, blame);
      }
    }
    if (2 * poor <= rows.length) {
      return List.of();
    }
    return List.of(
        Message.format(
            "The known atoms explain less than half of most rows, and miss '%s' most: check that"
                + " the dictionary suits the data, or learn what it lacks with %s.",
            dictionary.preparation().columnNames().get(Vectors.largest(blame)),
            Setting.EXTRA_ATOMS));
  }

  /**
   * Whether a residual has over half of a row's squares. Counts of any size s have a noise of
   * s·Σ|x| that no atom could explain, so that much is taken from both; s is the least value.
   */
  private static boolean isOverHalf(double residual, double[] values) {
    double[] sizes = Arrays.stream(values).map(Math::abs).filter(size -> size > 0).toArray();
    double noise = Arrays.stream(sizes).min().orElse(0) * Vectors.sum(sizes);
    return residual - noise > (Vectors.dot(sizes, sizes) - noise) / 2;
  }
}
