package cnsc.internal.task.classify;

import cnsc.internal.linalg.Randomness;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;

/** Stratified folds of the labelled rows. A class's only row is never held out. */
final class Folds {
  private static final int FOLDS = 5;

  /**
   * Folds are used until they hold this many rows, which tell an accuracy to 2 points or better.
   */
  private static final int ENOUGH = 600;

  /** Of large data, a fold holds out about so many rows, and not a fifth. */
  private static final int MOST = 2000;

  private final int[][] rowsOfClass;
  private final int[] foldOfRow;
  private final int used;

  /** Takes each row's class, or −1 for a row that takes no part. */
  Folds(int[] labels, int classes, long seed) {
    int[] order = IntStream.range(0, labels.length).filter(i -> labels[i] >= 0).toArray();
    MathArrays.shuffle(order, new Well19937c(Randomness.HOLD_OUT.generator(seed).nextLong()));
    Map<Integer, List<Integer>> members =
        Arrays.stream(order).boxed().collect(Collectors.groupingBy(i -> labels[i]));
    rowsOfClass =
        IntStream.range(0, classes)
            .mapToObj(c -> members.getOrDefault(c, List.of()).stream().mapToInt(i -> i).toArray())
            .toArray(int[][]::new);
    int folds = Math.max(FOLDS, order.length / MOST);
    foldOfRow = new int[labels.length];
    Arrays.fill(foldOfRow, -1);
    int dealt = 0;
    for (int[] rows : rowsOfClass) {
      for (int t = 0; rows.length > 1 && t < rows.length; t++) {
        foldOfRow[rows[t]] = dealt++ % folds;
      }
    }
    used = dealt == 0 ? 0 : Math.min(Math.min(folds, dealt), (ENOUGH * folds - 1) / dealt + 1);
  }

  int used() {
    return used;
  }

  int[][] all() {
    return rowsOfClass;
  }

  /** Each class's rows outside a fold. */
  int[][] without(int fold) {
    return Arrays.stream(rowsOfClass)
        .map(rows -> Arrays.stream(rows).filter(i -> foldOfRow[i] != fold).toArray())
        .toArray(int[][]::new);
  }

  int[] heldOut(int fold) {
    return IntStream.range(0, foldOfRow.length).filter(i -> foldOfRow[i] == fold).toArray();
  }
}
