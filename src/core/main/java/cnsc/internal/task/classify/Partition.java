package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.spi.ClassifierSize;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The training rows of each class, split into those that give its atoms and the metric, and those
 * that these do not see, which can therefore judge the fit.
 *
 * @param seen each class's rows, of which the leading ones become atoms
 * @param unseen all other rows, ascending; none if every row is an atom
 */
record Partition(int[][] seen, int[] unseen) {
  /** Takes each class's rows, of which any leading part is a fair sample. */
  static Partition of(int[][] byGroup, ClassifierSize size) {
    int[] hidden = size.hiddenRows();
    int[][] seen = new int[byGroup.length][];
    Arrays.setAll(seen, c -> Arrays.copyOf(byGroup[c], byGroup[c].length - hidden[c]));
    int[] unseen =
        IntStream.range(0, seen.length)
            .flatMap(c -> Arrays.stream(byGroup[c]).skip(seen[c].length))
            .sorted()
            .toArray();
    return new Partition(seen, unseen);
  }

  /** All rows but some, in the same order of preference, with those as the unseen ones. */
  Partition without(int[] hidden, int[] groups) {
    int[][] rest = new int[seen.length][];
    Arrays.setAll(
        rest,
        c ->
            IntStream.concat(
                    Arrays.stream(seen[c]), Arrays.stream(unseen).filter(i -> groups[i] == c))
                .filter(i -> Arrays.binarySearch(hidden, i) < 0)
                .toArray());
    return new Partition(rest, hidden);
  }

  /** With only a leading share of each class's seen rows, and at least one. */
  Partition leading(double share) {
    return new Partition(
        Arrays.stream(seen)
            .map(own -> Arrays.copyOf(own, (int) Math.ceil(share * own.length)))
            .toArray(int[][]::new),
        unseen);
  }

  /** The seen and the unseen rows, ascending. */
  int[] rows() {
    return IntStream.concat(Arrays.stream(allSeen()), Arrays.stream(unseen)).sorted().toArray();
  }

  /** This partition of a table that has only its {@link #rows}. */
  Partition renumbered() {
    int[] place = Vectors.inverse(rows());
    UnaryOperator<int[]> moved = some -> Arrays.stream(some).map(i -> place[i]).toArray();
    return new Partition(Arrays.stream(seen).map(moved).toArray(int[][]::new), moved.apply(unseen));
  }

  /** The seen rows, class by class. */
  int[] allSeen() {
    return Arrays.stream(seen).flatMapToInt(Arrays::stream).toArray();
  }

  /** The rows whose error is reported: the unseen ones, or all if the classes can spare none. */
  int[] judges() {
    return unseen.length > 0 ? unseen : allSeen();
  }

  /**
   * With each class's rows so ordered that its leading ones are a sample with chances in proportion
   * to these sizes (sequential Poisson sampling).
   *
   * @param sizes one for each of {@link #allSeen}
   */
  Partition drawnBy(double[] sizes) {
    int[][] drawn = new int[seen.length][];
    int first = 0;
    for (int c = 0; c < seen.length; c++) {
      int[] own = seen[c];
      int offset = first;
      double[] keys =
          IntStream.range(0, own.length).mapToDouble(t -> sizes[offset + t] / (t + 0.5)).toArray();
      drawn[c] = Arrays.stream(Vectors.descendingOrder(keys)).map(t -> own[t]).toArray();
      first += own.length;
    }
    return new Partition(drawn, unseen);
  }
}
