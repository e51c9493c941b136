package cnsc.internal.task.cluster;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Survey;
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

  static DistinctRows of(Table rows, int most, long seed, Workers workers) {
    long[] hashes = new long[rows.size()];
    workers.run(
        Ranges.ofAtMost(Products.TILE, hashes.length),
        Survey.VALUE_COST * hashes.length * rows.width(),
        (from, to, scratch) -> {
          Row row = new Row();
          for (int i = from; i < to; i++) {
            rows.read(i, row);
            row.dropZeros();
            hashes[i] = hash(row, seed);
          }
        });
    Map<Long, Copies> byHash = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.checkedWeight(i) > 0) {
        double draw = 1 - new SplittableRandom(hashes[i]).nextDouble();
        byHash.merge(hashes[i], new Copies(i, rows.weight(i), draw), Copies::plus);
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
