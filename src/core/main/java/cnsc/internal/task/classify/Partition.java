package cnsc.internal.task.classify;

import cnsc.spi.ClassifierSize;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The training rows of each class, split into those that give its atoms and those that the atoms do
 * not see, which can therefore judge the fit.
 *
 * @param byGroup each class's rows, of which any leading part is a fair sample
 * @param atomsPerGroup the most atoms of a class
 * @param seen the leading part of each class's rows
 * @param unseen all other rows, ascending; none if every row is an atom
 */
record Partition(
    int[][] byGroup, ClassifierSize size, int atomsPerGroup, int[][] seen, int[] unseen) {
  static Partition of(int[][] byGroup, ClassifierSize size) {
    double share = size.hiddenShare();
    int[][] seen =
        Arrays.stream(byGroup)
            .map(own -> Arrays.copyOf(own, own.length - (int) (share * own.length)))
            .toArray(int[][]::new);
    int[] unseen =
        IntStream.range(0, seen.length)
            .flatMap(c -> Arrays.stream(byGroup[c]).skip(seen[c].length))
            .sorted()
            .toArray();
    return new Partition(byGroup, size, size.atomsPerClass(), seen, unseen);
  }

  /** All rows, class by class. */
  int[] all() {
    return Arrays.stream(byGroup).flatMapToInt(Arrays::stream).toArray();
  }

  /** The rows whose held-out error is reported. */
  int[] judges() {
    return unseen.length > 0 ? unseen : Arrays.stream(all()).sorted().toArray();
  }

  /** The share of the judges that are among these rows. */
  double shareOfJudges(int[] rows) {
    int[] judges = judges();
    return (double) Arrays.stream(rows).filter(i -> Arrays.binarySearch(judges, i) >= 0).count()
        / judges.length;
  }

  /** At most so many rows, as evenly from the classes as they allow, but one from each. */
  int[] sample(int total) {
    int most = size.quota(total);
    return Arrays.stream(byGroup).flatMapToInt(own -> Arrays.stream(own).limit(most)).toArray();
  }
}
