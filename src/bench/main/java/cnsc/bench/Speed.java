package cnsc.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Prints the speed table. The arguments are the kit's folder, the output of its {@code peers.py},
 * and the data sets to run if not all. Each case gets a new JVM, with this one's flags.
 */
public final class Speed {
  private Speed() {}

  public static void main(String[] arguments) throws Exception {
    List<String[]> peers = table(Path.of(arguments[1]));
    List<String> wanted = List.of(arguments).subList(2, arguments.length);
    DescriptiveStatistics ratios = new DescriptiveStatistics();
    System.out.println(
        "| Data | `-L` | Peer s | First fit s | CNSC s | Ratio | Worst loss | Target | Compression"
            + " |");
    System.out.println("|---".repeat(9) + "|");
    for (String[] next : table(Path.of(arguments[0], "bench", "cases.tsv"))) {
      if (wanted.isEmpty() || wanted.contains(next[0])) {
        String[] ours = inNewJvm(arguments[0], next[0], next[1], next[2]);
        OptionalDouble peer =
            peers.stream()
                .filter(
                    line ->
                        line[0].equals(next[0]) && line[1].equals(next[2]) && line[6].equals("yes"))
                .mapToDouble(line -> Double.parseDouble(line[4]))
                .min();
        OptionalDouble ratio =
            peer.stream().map(seconds -> seconds / Double.parseDouble(ours[1])).findAny();
        ratio.ifPresent(ratios::addValue);
        boolean reached = Double.parseDouble(ours[2]) <= Double.parseDouble(next[4]);
        System.out.println(
            String.join(
                " | ",
                "| " + next[0],
                next[2],
                cell("%.2f", peer),
                ours[0],
                ours[1],
                cell("%.1f", ratio),
                ours[2],
                next[4] + (reached ? "" : " MISSED"),
                ours[3] + " |"));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%nGeometric mean ratio %.1f, least %.1f%n",
        ratios.getGeometricMean(),
        ratios.getMin());
  }

  private static String cell(String format, OptionalDouble value) {
    return value.isPresent() ? String.format(Locale.ROOT, format, value.getAsDouble()) : "";
  }

  private static List<String[]> table(Path file) throws IOException {
    return Files.readAllLines(file).stream().skip(1).map(line -> line.split("\t", -1)).toList();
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
    return line.strip().split("\t", -1);
  }
}
