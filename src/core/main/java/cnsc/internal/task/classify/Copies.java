package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the rows that are copies of one observation, as a bootstrap or oversampling makes them. A
 * row that is held out while its copy stays would seem easy to predict.
 */
final class Copies {
  /** A value in one column. */
  private record Cell(int column, double value) {}

  private Copies() {}

  /**
   * Each observation's rows. The order of the observations follows from their values, and not from
   * the order of the rows or the columns, nor from the columns' units.
   *
   * <p>Equal rows are separate observations if their targets differ, or if the attributes have so
   * few values that rows must repeat. New rows will then repeat them too.
   */
  static int[][] in(Table table, double[] targets) {
    List<int[]> runs = runsOfEqualRows(table, targets);
    boolean natural = runs.size() == table.size() || mustRepeat(table);
    return runs.stream()
        .flatMap(
            run ->
                natural || targets[run[0]] != targets[run[run.length - 1]]
                    ? Arrays.stream(run).mapToObj(i -> new int[] {i})
                    : Stream.of(run))
        .toArray(int[][]::new);
  }

  /** Sorts the rows, and cuts them where they differ. Each run ascends by its targets. */
  private static List<int[]> runsOfEqualRows(Table table, double[] targets) {
    double[] sizes = sizes(table);
    Comparator<Integer> byValues =
        Comparator.<Integer>comparingDouble(i -> sizes[i])
            .thenComparing(i -> withoutSignedZeros(table.values(i)), Arrays::compare);
    int[] order =
        IntStream.range(0, table.size())
            .boxed()
            .sorted(byValues.thenComparingDouble(i -> targets[i]))
            .mapToInt(Integer::intValue)
            .toArray();
    List<int[]> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= order.length; end++) {
      if (end == order.length || byValues.compare(order[start], order[end]) != 0) {
        runs.add(Arrays.copyOfRange(order, start, end));
        start = end;
      }
    }
    return runs;
  }

  private static double[] withoutSignedZeros(double[] values) {
    Arrays.setAll(values, c -> values[c] + 0.0);
    return values;
  }

  /** For each row, the sum of its shares of the columns' totals, which has no unit. */
  private static double[] sizes(Table table) {
    double[] totals = new double[table.width()];
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        totals[row.column(t)] += Double.isNaN(row.value(t)) ? 0 : Math.abs(row.value(t));
      }
    }
    double[] sizes = new double[table.size()];
    for (int i = 0; i < sizes.length; i++) {
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        double share = row.value(t) / totals[row.column(t)];
        sizes[i] += Double.isNaN(share) ? 0 : share;
      }
    }
    return sizes;
  }

  /**
   * Attributes with the entropies H have about exp(ΣH) likely combinations of values, so more rows
   * than that must repeat. The count ends early once there are more distinct values than rows.
   */
  private static boolean mustRepeat(Table table) {
    int n = table.size();
    Map<Cell, Integer> counts = new HashMap<>();
    int[] nonzeros = new int[table.width()];
    Row row = new Row();
    for (int i = 0; i < n && counts.size() <= n; i++) {
      table.read(i, row);
      for (int t = 0; t < row.count(); t++) {
        if (row.value(t) != 0) {
          counts.merge(new Cell(row.column(t), row.value(t)), 1, Integer::sum);
          nonzeros[row.column(t)]++;
        }
      }
    }
    // An indicator's zeros are the other labels, which their own columns count.
    IntStream zeros =
        IntStream.range(0, nonzeros.length)
            .filter(c -> !table.isIndicator(c) && nonzeros[c] < n)
            .map(c -> n - nonzeros[c]);
    double entropy =
        IntStream.concat(counts.values().stream().mapToInt(Integer::intValue), zeros)
            .mapToDouble(count -> count * Math.log((double) n / count) / n)
            .sum();
    return counts.size() <= n && entropy < Math.log(n);
  }
}
