package cnsc.guard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.Well19937c;

/** Web pages of each kind of result, as the packaged command line writes them. */
record SamplePages(Path folder) {
  /** A name that would run a script, or load a picture, if a page did not escape it. */
  static final String MARKUP = "<img src=x onerror=alert(1)><u>&amp;</script>";

  static final int SAMPLES = 200;

  /** The catalogue's columns that the samples hold. */
  static final int[] PLANTED = {1, 4, 6, 9, 14, 18};

  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Path DATA = ROOT.resolve("examples/data");

  /** For each page, the command that learns its model, and then the options of inspect. */
  private static final Map<String, List<String>> COMMANDS =
      Map.of(
          "cells", List.of("fit cells.h5ad --atoms 12", "--data cells.h5ad"),
          "refit", List.of("fit samples.csv --dictionary catalogue.csv", "--data samples.csv"),
          "spectra", List.of("fit mixtures.csv --atoms 4 --pure", "--data mixtures.csv"),
          "images", List.of("fit fashion-test.arff.gz", "--data fashion-test.arff.gz"),
          "table",
              List.of(
                  "fit people.csv --class kind --nominal code --atoms 5",
                  "--data people.csv --row-names"),
          "classifier",
              List.of("classify people.csv --class kind", "--data people.csv --row-names"),
          "clusters",
              List.of("cluster people.csv --clusters 3 --output o.csv", "--data people.csv"));

  static SamplePages writtenIn(Path folder) throws IOException, InterruptedException {
    SamplePages pages = new SamplePages(folder);
    for (String name : List.of("catalogue.csv", "mixtures.csv", "fashion-test.arff.gz")) {
      Files.copy(DATA.resolve(name), folder.resolve(name));
    }
    Files.copy(ROOT.resolve("src/guard/test/resources/cells.h5ad"), folder.resolve("cells.h5ad"));
    Files.write(folder.resolve("samples.csv"), samples());
    Files.write(folder.resolve("people.csv"), people());
    for (String name : names()) {
      pages.run(COMMANDS.get(name).get(0) + " --model " + name + ".cnsc");
      pages.run(
          "inspect %s.cnsc --output %s.html %s".formatted(name, name, COMMANDS.get(name).get(1)));
    }
    return pages;
  }

  static List<String> names() {
    return COMMANDS.keySet().stream().sorted().toList();
  }

  Path page(String name) {
    return folder.resolve(name + ".html");
  }

  /** Poisson counts. Sample i has 1,000 + 10i counts of the planted signature i mod 6. */
  private static List<String> samples() throws IOException {
    List<String[]> kinds =
        Files.readAllLines(DATA.resolve("catalogue.csv")).stream()
            .skip(1)
            .map(line -> line.split(","))
            .toList();
    Well19937c random = new Well19937c(1);
    List<String> lines = new ArrayList<>();
    lines.add("sample," + kinds.stream().map(kind -> kind[0]).collect(Collectors.joining(",")));
    for (int i = 0; i < SAMPLES; i++) {
      StringBuilder line = new StringBuilder(i == 0 ? MARKUP : "tumour-" + i);
      for (String[] kind : kinds) {
        double mean = (1000 + 10 * i) * Double.parseDouble(kind[PLANTED[i % PLANTED.length]]);
        line.append(',').append(new PoissonDistribution(random, mean + 1e-9, 1e-9, 1000).sample());
      }
      lines.add(line.toString());
    }
    return lines;
  }

  /** Three kinds of people take turns. An attribute, a label, a class and an id hold markup. */
  private static List<String> people() {
    Random random = new Random(1);
    List<String> kinds =
        List.of("student", "a class whose name is very long_" + "x".repeat(50), MARKUP);
    List<String> lines = new ArrayList<>(List.of("email,age,income," + MARKUP + ",region,kind"));
    IntStream.range(0, 240)
        .mapToObj(
            i ->
                String.join(
                    ",",
                    i == 0 ? MARKUP : "person" + i + "@example.org",
                    String.valueOf(20 + 22 * (i % 3) + random.nextInt(12)),
                    String.valueOf((i % 3 == 1 ? 60_000 : 15_000) + random.nextInt(20_000)),
                    String.valueOf(random.nextInt(9) + (i % 3 == 0 ? 20 : 0)),
                    i % 3 == 2 ? "<u>north" : random.nextBoolean() ? "south" : "west",
                    kinds.get(i % 3)))
        .forEach(lines::add);
    return lines;
  }

  private void run(String arguments) throws IOException, InterruptedException {
    Stream<String> start = Stream.of("-XX:TieredStopAtLevel=1", "-jar", Packaged.JAR);
    Packaged.java(
        folder, Stream.concat(start, Stream.of(arguments.split(" "))).toArray(String[]::new));
  }
}
