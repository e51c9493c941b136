package cnsc.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a table with a line for each data set as it comes, and at its end the columns' means. */
final class Means {
  private final String format;
  private final List<double[]> lines = new ArrayList<>();

  Means(String format, String... titles) {
    this.format = format;
    System.out.println("| " + String.join(" | ", titles) + " |");
  }

  void add(String name, double... values) {
    lines.add(values);
    print("`" + name + "`", format, values);
  }

  void finish() {
    print(
        "**mean**",
        "%.3f",
        IntStream.range(0, lines.get(0).length)
            .mapToDouble(c -> lines.stream().mapToDouble(line -> line[c]).average().orElseThrow())
            .toArray());
  }

  private static void print(String name, String format, double[] values) {
    System.out.println(
        Arrays.stream(values)
            .mapToObj(value -> String.format(Locale.ROOT, format, value))
            .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
  }
}
