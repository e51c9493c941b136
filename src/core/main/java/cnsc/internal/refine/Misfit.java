package cnsc.internal.refine;

import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.RobustFit;
import cnsc.internal.prepare.EvenSample;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Message;
import cnsc.spi.Naming;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Warns of what known atoms leave unexplained in most rows. */
final class Misfit {
  private Misfit() {}

  static List<Message> warnings(Dictionary dictionary, Table table, int threads) {
    AtomViews views = new AtomViews(dictionary, threads);
    RowCoder plain = dictionary.loss().coder(views).forRows();
    RobustFit robust = new RobustFit(views);
    int[] rows = EvenSample.of(table, EvenSample.FOR_A_VOTE);
    int poor = 0;
    int[] strayIn = new int[dictionary.preparation().width()];
    for (int i : rows) {
      Code best = plain.refit(table, i, MathArrays.natural(dictionary.size())).code();
      poor += explainsUnderHalf(dictionary, best.withoutZeros(), table, i) ? 1 : 0;
      Arrays.stream(robust.of(plain, table, i).strays()).forEach(c -> strayIn[c]++);
    }
    if (2 * poor <= rows.length) {
      return List.of();
    }
    List<String> names = dictionary.preparation().columnNames();
    List<String> strays = new ArrayList<>();
    IntStream.range(0, strayIn.length)
        .filter(c -> 2 * strayIn[c] > rows.length)
        .forEach(c -> strays.add(names.get(c)));
    return List.of(
        Message.format(
            "The known atoms explain less than half of most rows%s: check that the dictionary suits"
                + " the data, or learn what it lacks with %s.",
            strays.isEmpty()
                ? ""
                : ", and come nowhere near " + Naming.some(strays) + " of the attributes",
            Setting.EXTRA_ATOMS));
  }

  /**
   * Whether the residual has over half of a row's squares. Counts of any size s have a noise of
   * s·Σ|x| that no atom could explain, so that much is taken from both; s is the least value.
   */
  private static boolean explainsUnderHalf(
      Dictionary dictionary, Code code, Table table, int index) {
    Row row = new Row();
    table.read(index, row);
    dictionary.preparation().apply(row);
    int width = dictionary.preparation().width();
    int[] observed = Mask.takeFrom(row, dictionary.preparation()).observedColumns(width);
    double[] values = row.toArray(width);
    double residual =
        Arrays.stream(observed)
            .mapToDouble(c -> Math.pow(values[c] - code.mix(dictionary.atoms(), c), 2))
            .sum();
    double[] sizes = Arrays.stream(values).map(Math::abs).filter(size -> size > 0).toArray();
    double noise = Arrays.stream(sizes).min().orElse(0) * Arrays.stream(sizes).sum();
    return residual - noise > (row.squaredLength() - noise) / 2;
  }
}
