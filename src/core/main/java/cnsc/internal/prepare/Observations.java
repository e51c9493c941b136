package cnsc.internal.prepare;

import static java.util.Objects.requireNonNull;

import cnsc.internal.host.Row;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * A prepared row by its observed values, in whichever form is the shorter.
 *
 * @param columns those of the values
 * @param gaps the columns that are not observed, if the values leave out observed zeros; null if
 *     they list all that is observed
 */
public record Observations(int[] columns, double[] values, int @Nullable [] gaps) {

  public static Observations of(Row row, Preparation preparation) {
    Observations sparse = sparse(row);
    return preparation.zerosAreMissing()
            || 2 * requireNonNull(sparse.gaps).length > preparation.width()
        ? listed(row, preparation)
        : sparse;
  }

  /** As its nonzeros and its gaps. */
  public static Observations sparse(Row row) {
    int[] nonzeros = entries(row, value -> Math.abs(value) > 0);
    return new Observations(
        columns(row, nonzeros),
        Vectors.picked(row.values(), nonzeros),
        columns(row, entries(row, Double::isNaN)));
  }

  /** With all that is observed, zeros too. */
  public static Observations listed(Row row, Preparation preparation) {
    if (preparation.zerosAreMissing()) {
      return new Observations(
          columns(row, MathArrays.natural(row.count())),
          Arrays.copyOf(row.values(), row.count()),
          null);
    }
    double[] all = row.toArray(preparation.width());
    int[] observed = IntStream.range(0, all.length).filter(c -> !Double.isNaN(all[c])).toArray();
    return new Observations(observed, Vectors.picked(all, observed), null);
  }

  public boolean isComplete(int width) {
    return gaps == null ? columns.length == width : gaps.length == 0;
  }

  public boolean isAllGaps() {
    return gaps == null && columns.length == 0;
  }

  private static int[] entries(Row row, DoublePredicate wanted) {
    int[] entries = new int[row.count()];
    int count = 0;
    for (int t = 0; t < entries.length; t++) {
      entries[count] = t;
      count += wanted.test(row.value(t)) ? 1 : 0;
    }
    return Arrays.copyOf(entries, count);
  }

  private static int[] columns(Row row, int[] entries) {
    int[] columns = new int[entries.length];
    Arrays.setAll(columns, t -> row.column(entries[t]));
    return columns;
  }
}
