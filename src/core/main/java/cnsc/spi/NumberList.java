package cnsc.spi;

import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists of positive whole numbers, written like 2-8,10. */
public final class NumberList {

  private NumberList() {}

  /**
   * The numbers of atoms in a list, which may be blank, or an error that shows how to write one.
   */
  public static int[] ofAtoms(String list) {
    String problem = "'%s' is not a list of numbers of atoms: write it like 2-8,10,15.";
    return list.isBlank()
        ? new int[0]
        : parse(list).orElseThrow(() -> Refusal.format(problem, list));
  }

  /** The numbers, ascending and distinct; empty if the text is no such list. */
  public static Optional<int[]> parse(String list) {
    Set<Integer> numbers = new TreeSet<>();
    for (String range : list.replace(" ", "").split(",", -1)) {
      String[] ends =
          range.matches("\\d{1,5}(-\\d{1,5})?") ? range.split("-", -1) : new String[] {"0"};
      int from = Integer.parseInt(ends[0]);
      int to = Integer.parseInt(ends[ends.length - 1]);
      if (from < 1 || to < from) {
        return Optional.empty();
      }
      IntStream.rangeClosed(from, to).forEach(numbers::add);
    }
    return Optional.of(numbers.stream().mapToInt(Integer::intValue).toArray());
  }

  /** The list of a set's members, which count from 0. */
  public static String format(BitSet members) {
    return members.stream().mapToObj(j -> String.valueOf(j + 1)).collect(Collectors.joining(","));
  }
}
