package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Fits and encodes files far larger than a heap of 256 MB with the command line. The arguments are
 * the kit's folder, the jar, a folder with 6 GB free, and any of fashion, secstr and dense.
 */
public final class Large {
  private static final int PAPERS_SECSTR_ROWS = 1_273_151;
  private static final long HEAP_BYTES = 256L << 20;

  private final Path jar;
  private final Path folder;

  private Large(Path jar, Path folder) {
    this.jar = jar;
    this.folder = folder;
  }

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    Large large = new Large(Path.of(arguments[1]), Path.of(arguments[2]));
    for (String name : List.of(arguments).subList(3, arguments.length)) {
      switch (name) {
        case "secstr" ->
            large.resampled(
                "secstr.libsvm",
                lines(sets.load(name), Large::libSvm),
                PAPERS_SECSTR_ROWS,
                "--atoms 100");
        case "dense" ->
            large.resampled(
                "dense.csv",
                lines(sets.load("fashion"), row -> csv(row, 26, 1)),
                (int) (20 * HEAP_BYTES / Double.BYTES / 784) + 1,
                "--no-header");
        default -> large.fashion(sets);
      }
    }
  }

  private void fashion(DataSets sets) throws Exception {
    Instances images = sets.load("fashion");
    System.out.println(
        "In memory: loss "
            + Cnsc.fit(
                    Rows.of(images.stream().map(Instance::toDoubleArray).toArray(double[][]::new)),
                    Options.builder().atoms(25).scale(Options.Scale.NONE).build())
                .loss());
    List<String> lines = lines(images, row -> csv(row, 1, 0));
    byte[] classes = DataSets.fashionClasses();
    run("fashion.csv", lines.stream(), "--no-header");
    run(
        "fashion-sorted.csv",
        IntStream.range(0, lines.size())
            .boxed()
            .sorted(Comparator.comparing(i -> classes[i]))
            .map(lines::get),
        "--no-header");
  }

  private void resampled(String name, List<String> lines, int rows, String options)
      throws Exception {
    run(name, new Random(1).ints(rows, 0, lines.size()).mapToObj(lines::get), options);
  }

  private void run(String name, Stream<String> lines, String options) throws Exception {
    Path file = Files.write(folder.resolve(name), lines.toList());
    List<String> command =
        new ArrayList<>(
            List.of(
                "java",
                "-Xmx" + HEAP_BYTES,
                "-jar",
                jar.toAbsolutePath().toString(),
                "fit",
                "--scale=none",
                name,
                "--model",
                "model.cnsc",
                "--output",
                "codes.csv",
                "--temp-dir",
                "."));
    command.addAll(List.of(options.split(" ", -1)));
    double seconds =
        Stopwatch.seconds(
            () ->
                new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .inheritIO()
                    .start()
                    .waitFor());
    System.out.printf(Locale.ROOT, "%s: %d MB, %.0f s%n%n", name, Files.size(file) >> 20, seconds);
    Files.delete(file);
  }

  private static List<String> lines(Instances data, Function<Instance, String> format) {
    return data.stream().map(format).toList();
  }

  private static String csv(Instance row, int divisor, int least) {
    return Arrays.stream(row.toDoubleArray())
        .mapToObj(value -> String.valueOf(Math.max(least, (int) value / divisor)))
        .collect(Collectors.joining(","));
  }

  private static String libSvm(Instance row) {
    return (int) row.classValue()
        + IntStream.range(0, row.classIndex())
            .filter(a -> row.value(a) != 0)
            .mapToObj(a -> " " + (a + 1) + ":" + (int) row.value(a))
            .collect(Collectors.joining());
  }
}
