package cnsc.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Prints a speed table. The arguments are the kit's folder, the table of cases (cases, small or
 * large), the peers' output for it, and the data sets to run if not all. Each case gets a new JVM,
 * with this one's flags.
 */
public final class Speed {
  private Speed() {}

  public static void main(String[] arguments) throws Exception {
    boolean small = arguments[1].equals("small");
    List<Map<String, String>> peers = table(Path.of(arguments[2]));
    List<String> wanted = List.of(arguments).subList(3, arguments.length);
    DescriptiveStatistics ratios = new DescriptiveStatistics();
    DescriptiveStatistics firstRatios = new DescriptiveStatistics();
    System.out.println(
        "| Data | Atoms | `-L` | Peer, s | CNSC, s | Ratio | First fit, s | Worst loss / best |"
            + " Reached |");
    System.out.println("|---".repeat(9) + "|");
    for (Map<String, String> next : table(Path.of(arguments[0], "bench", arguments[1] + ".tsv"))) {
      if (!wanted.isEmpty() && !wanted.contains(next.get("case"))) {
        continue;
      }
      double[] ours =
          Stream.of(
                  inNewJvm(
                      arguments[0],
                      cell(next, "case"),
                      cell(next, "atoms"),
                      cell(next, "sparsity"),
                      small ? "5" : "1",
                      small ? "10" : "3"))
              .mapToDouble(Double::parseDouble)
              .toArray();
      double[] losses = Arrays.copyOfRange(ours, 2, ours.length);
      double peer = peerSeconds(peers, next);
      if (!Double.isNaN(peer)) {
        firstRatios.addValue(peer / ours[0]);
        ratios.addValue(peer / ours[1]);
      }
      System.out.printf(
          Locale.ROOT,
          "| `%s` | %s | %s | %.3f | %.3f | %.1f | %.2f | %.4f | %d of %d |%n",
          next.get("case"),
          next.get("atoms"),
          next.get("sparsity"),
          peer,
          ours[1],
          peer / ours[1],
          ours[0],
          StatUtils.max(losses) / number(next, "best"),
          Arrays.stream(losses).filter(loss -> loss <= number(next, "target")).count(),
          losses.length);
    }
    System.out.printf(
        Locale.ROOT,
        "%nGeometric mean ratio %.1f, least %.1f; of first fits %.1f, least %.1f%n",
        ratios.getGeometricMean(),
        ratios.getMin(),
        firstRatios.getGeometricMean(),
        firstRatios.getMin());
  }

  /**
   * The fastest peer that reached the target, or NaN. SPAMS counts with its time where it gave up.
   */
  private static double peerSeconds(List<Map<String, String>> peers, Map<String, String> wanted) {
    return peers.stream()
        .filter(
            line ->
                Stream.of("case", "atoms", "sparsity")
                    .allMatch(
                        key -> !line.containsKey(key) || cell(line, key).equals(wanted.get(key))))
        .filter(line -> line.containsKey("batches") || cell(line, "reached").equals("yes"))
        .mapToDouble(line -> number(line, "seconds"))
        .min()
        .orElse(Double.NaN);
  }

  private static String cell(Map<String, String> line, String column) {
    return requireNonNull(line.get(column), column);
  }

  private static double number(Map<String, String> line, String column) {
    return Double.parseDouble(cell(line, column));
  }

  private static List<Map<String, String>> table(Path file) throws IOException {
    List<String[]> lines =
        Files.readAllLines(file).stream().map(line -> line.split("\t", -1)).toList();
    return lines.stream()
        .skip(1)
        .map(
            cells ->
                IntStream.range(0, cells.length)
                    .boxed()
                    .collect(Collectors.toMap(c -> lines.get(0)[c], c -> cells[c])))
        .toList();
  }

  private static String[] inNewJvm(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    Collections.addAll(
        command, "-cp", System.getProperty("java.class.path"), SpeedCase.class.getName());
    Collections.addAll(command, arguments);
    Process child =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String line = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (child.waitFor() != 0) {
      throw new IOException("The case " + List.of(arguments) + " failed.");
    }
    return line.strip().lines().reduce("", (earlier, last) -> last).split("\t", -1);
  }
}
