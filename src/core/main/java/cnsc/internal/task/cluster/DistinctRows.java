package cnsc.internal.task.cluster;

import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A priority sample (Duffield, Lund and Thorup, 2007) of a table's distinct rows. A row's chance
 * comes from a hash of its values, so neither the order of the rows nor their repetition changes
 * the sample.
 *
 * @param indices one place in the table for each row, in a random order
 * @param weights the weight in the table that each stands for
 */
record DistinctRows(int[] indices, double[] weights) {
  /** The copies of one row, with its number from 0 to 1. */
  private record Copies(int index, double weight, double draw) {
    double priority() {
      return weight / draw;
    }

    Copies plus(Copies other) {
      return new Copies(index, weight + other.weight, draw);
    }
  }

  static DistinctRows of(Table rows, int most, long seed) {
    Map<Long, Copies> byHash = new HashMap<>();
    Row row = new Row();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.checkedWeight(i) > 0) {
        rows.read(i, row);
        long hash = hash(row, seed);
        double draw = 1 - new SplittableRandom(hash).nextDouble();
        byHash.merge(hash, new Copies(i, rows.weight(i), draw), Copies::plus);
      }
    }
    if (byHash.isEmpty()) {
      throw new IllegalArgumentException(
          "There is nothing to cluster: give rows of positive weight.");
    }
    List<Copies> ranked =
        byHash.values().stream().sorted(Comparator.comparing(Copies::priority).reversed()).toList();
    double least = ranked.size() > most ? ranked.get(most).priority() : 0;
    List<Copies> kept =
        ranked.stream().limit(most).sorted(Comparator.comparing(Copies::draw)).toList();
    return new DistinctRows(
        kept.stream().mapToInt(Copies::index).toArray(),
        kept.stream().mapToDouble(copies -> Math.max(least, copies.weight())).toArray());
  }

  int size() {
    return indices.length;
  }

  /** The same for the dense and the sparse form of a row. */
  private static long hash(Row row, long seed) {
    long hash = seed;
    for (int t = 0; t < row.count(); t++) {
      if (row.value(t) != 0) {
        hash =
            new SplittableRandom(hash + row.column(t)).nextLong()
                ^ Double.doubleToLongBits(row.value(t));
      }
    }
    return hash;
  }
}
