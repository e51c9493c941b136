package cnsc.spi;

import cnsc.Schema;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How atoms and output columns are named, and how a vector is shown by its largest entries. */
public final class Naming {
  /** So many names with their values fit on a line. */
  public static final int TOP_ATTRIBUTES = 6;

  private Naming() {}

  /** The names of so many learned atoms: atom1, atom2 and so on. */
  public static List<String> atoms(int count) {
    return numbered("atom", count);
  }

  /** An attribute's name, or in a table without names attribute1, attribute2 and so on. */
  public static String attribute(Schema schema, int index) {
    String name = schema.attributes().get(index).name();
    return name.isEmpty() ? "attribute" + (index + 1) : name;
  }

  public static List<String> numbered(String prefix, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(j -> prefix + j).toList();
  }

  /** The name, with as many underscores behind it as make it new. It is then taken too. */
  public static String unique(String name, Set<String> taken) {
    String unique = name;
    while (!taken.add(unique)) {
      unique += "_";
    }
    return unique;
  }

  /** The positions of the largest entries by size, largest first, without zeros. */
  public static int[] strongest(double[] entries, int most) {
    int[] top = new int[most + 1];
    int count = 0;
    for (int c = 0; c < entries.length; c++) {
      int place = count;
      for (; place > 0 && Math.abs(entries[c]) > Math.abs(entries[top[place - 1]]); place--) {
        top[place] = top[place - 1];
      }
      top[place] = c;
      count += (count < most && Math.abs(entries[c]) > 0) ? 1 : 0;
    }
    return Arrays.copyOf(top, count);
  }

  /** The largest entries with their names, on one line. */
  public static String topAttributes(double[] entries, List<String> names) {
    return line(strongest(entries, TOP_ATTRIBUTES), entries, names);
  }

  /**
   * A value in the data's units, rounded at the place of the third digit of a spread, or of the
   * value itself if there is no spread. No whole digit is dropped. Thousands are grouped from
   * 10,000 on, which spares years.
   */
  public static String rounded(double value, double spread) {
    double size = Math.abs(Math.abs(spread) > 0 ? spread : value);
    NumberFormat format = NumberFormat.getInstance(Locale.ROOT);
    format.setMaximumFractionDigits(size > 0 ? 2 - (int) Math.floor(Math.log10(size)) : 0);
    format.setGroupingUsed(Math.abs(value) >= 10_000);
    return format.format(value).replaceFirst("^-0$", "0");
  }

  /** How many names there are, with the first, as in: 11 ('a' and others). */
  public static String some(Collection<String> names) {
    return names.size()
        + " ('"
        + names.iterator().next()
        + (names.size() > 1 ? "' and others)" : "')");
  }

  /** Some entries with their names, on one line. */
  public static String line(int[] chosen, double[] entries, List<String> names) {
    return Arrays.stream(chosen)
        .mapToObj(c -> String.format(Locale.ROOT, "%s %.2f", names.get(c), entries[c]))
        .collect(Collectors.joining(", "))
        .replaceAll("\\p{Cntrl}", " ");
  }
}
