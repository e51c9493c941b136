package cnsc.internal.task.classify;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The training rows of each class, split into those that give its atoms and those that the atoms do
 * not see, which can therefore judge the fit.
 *
 * @param byGroup each class's rows, in a random order
 * @param atomsPerGroup the most atoms of a class
 * @param keepsRows whether rows may serve as atoms, which they may not if the user gave the number
 * @param seen the leading part of each class's rows
 * @param unseen all other rows, ascending; none if every row is an atom
 */
record Partition(
    int[][] byGroup, int atomsPerGroup, boolean keepsRows, int[][] seen, int[] unseen) {
  /**
   * The regression costs the square of the atoms for each row. They number so many for each class,
   * within the two bounds.
   */
  private static final int ATOMS_PER_CLASS = 40;

  private static final int FEWEST_ATOMS = 1200;
  private static final int MOST_ATOMS = 2000;

  /**
   * Beside fewer atoms than rows, at most so many rows, and a fifth, stay unseen by the atoms to
   * judge the fit.
   */
  static final int JUDGING_ROWS = 600;

  /** Takes the most atoms of a class, or 0 to choose that. */
  static Partition of(int[][] byGroup, int wanted) {
    int usual = Math.min(MOST_ATOMS, Math.max(FEWEST_ATOMS, ATOMS_PER_CLASS * byGroup.length));
    int atoms = wanted > 0 ? wanted : cap(byGroup, usual);
    int rows = count(byGroup, Integer.MAX_VALUE);
    double share =
        wanted == 0 && count(byGroup, atoms) == rows
            ? 0
            : Math.min(0.2, (double) JUDGING_ROWS / rows);
    int[][] seen =
        Arrays.stream(byGroup)
            .map(own -> Arrays.copyOf(own, own.length - (int) (share * own.length)))
            .toArray(int[][]::new);
    int[] unseen =
        IntStream.range(0, seen.length)
            .flatMap(c -> Arrays.stream(byGroup[c]).skip(seen[c].length))
            .sorted()
            .toArray();
    return new Partition(byGroup, atoms, wanted == 0, seen, unseen);
  }

  /** The most atoms of all classes together. */
  int mostAtoms() {
    return count(byGroup, atomsPerGroup);
  }

  /** Whether no class has more rows than it may have atoms. */
  boolean hasFewRows() {
    return Arrays.stream(byGroup).allMatch(own -> own.length <= atomsPerGroup);
  }

  /** All rows, class by class. */
  int[] all() {
    return Arrays.stream(byGroup).flatMapToInt(Arrays::stream).toArray();
  }

  /** At most so many rows, as evenly from the classes as they allow, but one from each. */
  int[] sample(int total) {
    int most = cap(byGroup, total);
    return Arrays.stream(byGroup).flatMapToInt(own -> Arrays.stream(own).limit(most)).toArray();
  }

  /** The rows that the classes give if each gives at most so many. */
  private static int count(int[][] byGroup, int most) {
    return Arrays.stream(byGroup).mapToInt(own -> Math.min(most, own.length)).sum();
  }

  /** The most that each class may give within a total, and at least 1. */
  private static int cap(int[][] byGroup, int total) {
    int most = 1;
    while (most < total && count(byGroup, most + 1) <= total) {
      most++;
    }
    return most;
  }
}
