package cnsc.elki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar in ELKI's command line, run from a folder outside the checkout. */
class AddOnIT {
  private static final Path TARGET = Path.of(System.getProperty("cnsc.root"), "target");
  private static final String VERSION = System.getProperty("cnsc.version");
  private static final String K_MEANS =
      " -algorithm clustering.kmeans.LloydKMeans -kmeans.k 3 -kmeans.initialization KMeansPlusPlus"
          + " -kmeans.seed 1";
  private static final String EVALUATE =
      " -evaluator clustering.EvaluateClustering,clustering.internal.Silhouette";
  private static final String PERFECT = "(?m)ARI 1\\.0";

  private final double[][] data = new double[60][9];

  @TempDir Path folder;

  /** Three classes with three attributes each, in eighths, which single precision holds. */
  @BeforeEach
  void write() throws IOException {
    Random random = new Random(1);
    List<String> dense = new ArrayList<>();
    List<String> sparse = new ArrayList<>();
    for (int i = 0; i < data.length; i++) {
      int kind = i % 3;
      double[] row = data[i];
      Arrays.setAll(row, c -> (c / 3 == kind ? 4 : 0) + random.nextInt(4) / 8.0);
      dense.add(
          Arrays.stream(row).mapToObj(String::valueOf).collect(Collectors.joining(","))
              + ",kind"
              + kind);
      sparse.add(
          kind
              + IntStream.range(0, 9)
                  .filter(c -> row[c] != 0)
                  .mapToObj(c -> " " + (c + 1) + ":" + row[c])
                  .collect(Collectors.joining()));
    }
    Files.write(folder.resolve("d.csv"), dense);
    Files.write(folder.resolve("d.libsvm"), sparse);
  }

  @ParameterizedTest
  @ValueSource(strings = {"d.csv", "d.libsvm -dbc.parser LibSVMFormatParser"})
  void itsModelAndCodesAreThoseOfEveryHost(String input) throws Exception {
    String printed =
        elki(
            0,
            "-dbc.in "
                + input
                + " -dbc.filter cnsc -cnsc.atoms 3 -cnsc.seed 7 -cnsc.save-model m.cnsc"
                + K_MEANS
                + EVALUATE);
    Model expected = Cnsc.fit(Rows.of(data), Options.builder().atoms(3).seed(7).build());
    assertThat(Model.load(folder.resolve("m.cnsc")).atoms()).isDeepEqualTo(expected.atoms());
    assertThat(printed).containsPattern(PERFECT).contains("Silhouette");
    String loaded =
        elki(0, "-dbc.in " + input + " -dbc.filter cnsc -cnsc.load-model m.cnsc" + K_MEANS);
    double[] codes =
        Arrays.stream(expected.encode(Rows.of(data))).flatMapToDouble(Arrays::stream).toArray();
    assertThat(vectors(printed)).containsExactly(codes, within(1e-12));
    assertThat(vectors(loaded)).containsExactly(codes, within(1e-12));
  }

  @Test
  void theClusteringFindsTheClassesAndKeepsThemInItsModel() throws Exception {
    assertThat(
            elki(
                0,
                "-dbc.in d.csv -algorithm cnscclustering -cnscclustering.k 3"
                    + " -cnscclustering.save-model m.cnsc -verbose"
                    + EVALUATE))
        .containsPattern(PERFECT)
        .contains("CNSC: 15 atoms", "Rule:          mixture");
    assertThat(
            elki(
                0,
                "-dbc.in d.libsvm -dbc.parser LibSVMFormatParser -algorithm cnscclustering"
                    + " -cnscclustering.load-model m.cnsc"))
        .containsPattern(PERFECT);
  }

  @Test
  void errorsAndHelpUseElkisOptions() throws Exception {
    assertThat(
            elki(
                1,
                "-dbc.in d.csv -dbc.filter cnsc -cnsc.atoms -1 -algorithm"
                    + " elki.algorithm.NullAlgorithm"))
        .contains("cnsc.atoms", "whole number");
    assertThat(elki(1, "-description cnsc.elki.CNSCFilter"))
        .contains(
            "Fei Wang",
            "-cnsc.sparsity",
            "-cnsc.emit <codes | rebuilt | filled>",
            "-cnsc.load-model <file>");
  }

  @Test
  void savedClustersKeepTheirNumbersAndCentres() throws Exception {
    Clusters saved =
        Cnsc.cluster(Rows.of(data), 3, Assignment.AUTO, Options.builder().build(), step -> {});
    saved.model().save(folder.resolve("m.cnsc"));
    List<String> later = new ArrayList<>(Files.readAllLines(folder.resolve("d.libsvm")));
    int[] clusters =
        Arrays.stream(saved.model().encode(Rows.of(data))).mapToInt(saved::assignCode).toArray();
    Files.write(
        folder.resolve("later.svm"),
        IntStream.range(0, 9).filter(i -> clusters[i] > 0).mapToObj(later::get).toList());
    String run =
        "-dbc.in later.svm -dbc.parser LibSVMFormatParser -algorithm cnscclustering -out out"
            + " -cnscclustering.load-model m.cnsc";

    elki(0, run);

    assertThat(folder.resolve("out/cluster_0.txt")).doesNotExist();
    for (int c = 1; c < 3; c++) {
      // LibSVM counts from 1, and ELKI leaves the dimension 0 empty.
      assertThat(prototype(c))
          .containsExactly(
              DoubleStream.concat(DoubleStream.of(0), Arrays.stream(saved.centre(c))).toArray(),
              within(1e-9));
      assertThat(folder.resolve("out/cluster_" + c + ".txt"))
          .content()
          .contains("# Cluster description: " + saved.describe(c));
    }
    assertThat(elki(1, run + " -cnscclustering.k 2"))
        .contains("-cnscclustering.k is 2, but the loaded model has 3");
  }

  @Test
  void prototypesHaveTheIdColumnAndTheUnitsOfTheData() throws Exception {
    Files.write(
        folder.resolve("people.csv"),
        Stream.concat(
                Stream.of("id,age,income"),
                IntStream.range(0, 40)
                    .mapToObj(
                        i ->
                            (1001 + i) + (i < 20 ? ",2%d,900%<d" : ",6%d,200%<d").formatted(i % 5)))
            .toList());

    elki(0, "-dbc.in people.csv -algorithm cnscclustering -out out");

    assertThat(Stream.of(prototype(0), prototype(1)).map(p -> Arrays.stream(p).boxed().toList()))
        .containsExactlyInAnyOrder(List.of(1010.5, 22.0, 9002.0), List.of(1030.5, 62.0, 2002.0));
    assertThat(folder.resolve("out/cnscclustering-atoms.txt")).content().contains("atom1 ", "age");
  }

  @Test
  void theWriterGivesTheFiltersAtomsByTheirWords() throws Exception {
    Files.copy(
        TARGET.resolveSibling("src/elki/test/resources/terms.txt"), folder.resolve("terms.txt"));

    elki(
        0,
        "-dbc.in terms.txt -dbc.parser TermFrequencyParser -cnsc.atoms 3 -cnsc.names top"
            + " -dbc.filter cnsc,normalization.instancewise.LengthNormalization"
            + " -algorithm elki.algorithm.NullAlgorithm -evaluator cnscatoms -out out");

    assertThat(folder.resolve("out/cnsc-atoms.txt"))
        .content()
        .containsPattern("(?m)^# atom._corn_farm: corn \\S+, farm ")
        .containsPattern("(?m)^atom._corn_farm corn \\S+ wheat \\S+ farm \\S+ grain \\S+$")
        .containsPattern("(?m)^atom._bank_loan bank \\S+ loan ");
  }

  private double[] prototype(int cluster) throws IOException {
    String start = "# Cluster Prototype: ";
    return Files.readAllLines(folder.resolve("out/cluster_" + cluster + ".txt")).stream()
        .filter(line -> line.startsWith(start))
        .flatMap(line -> Stream.of(line.substring(start.length()).split(", ?")))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** The three values of each row that ELKI printed, in the order of the input. */
  private static double[] vectors(String output) {
    Map<Integer, String[]> rows = new TreeMap<>();
    output
        .lines()
        .filter(line -> line.startsWith("ID="))
        .map(line -> line.substring(3).split(" "))
        .forEach(words -> rows.putIfAbsent(Integer.valueOf(words[0]), words));
    return rows.values().stream()
        .flatMap(words -> Arrays.stream(words, 1, 4))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  private String elki(int status, String arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                TARGET + "/cnsc-elki-" + VERSION + ".jar" + File.pathSeparator + TARGET + "/elki/*",
                "elki.application.KDDCLIApplication"));
    Collections.addAll(command, arguments.split(" "));
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    assertThat(process.exitValue()).as(Files.readString(output)).isEqualTo(status);
    return Files.readString(output);
  }

  @Test
  void otherSparseParsersGiveRightCodesOrARefusal() throws Exception {
    Model model = Cnsc.fit(Rows.of(data), Options.builder().atoms(3).build());
    model.save(folder.resolve("m.cnsc"));
    Files.writeString(folder.resolve("terms.txt"), "d1 x 1 y 2\nd2 y 1 z 4\n");
    String load = " -dbc.filter cnsc -cnsc.load-model m.cnsc" + K_MEANS;

    assertThat(
            vectors(
                elki(
                    0,
                    "-dbc.in d.libsvm -dbc.parser LibSVMFormatParser -parser.vector-type"
                        + " SparseDoubleVector"
                        + load)))
        .containsExactly(
            Arrays.stream(model.encode(Rows.of(data))).flatMapToDouble(Arrays::stream).toArray(),
            within(1e-12));
    assertThat(
            elki(0, "-dbc.in terms.txt -dbc.parser TermFrequencyParser -algorithm cnscclustering"))
        .contains("Cluster");
    assertThat(elki(1, "-dbc.in terms.txt -dbc.parser TermFrequencyParser" + load))
        .contains("numbers its terms anew");
  }

  /** The default of three atoms gives each of the last two rows its own, so no code joins them. */
  @Test
  void theCodesOfSparseTextAreClustered() throws Exception {
    Files.writeString(folder.resolve("few.svm"), "1 1:1 2:2\n1 1:2 2:4\n2 3:5\n2 2:1 3:7\n");
    String run =
        "-dbc.in few.svm -dbc.parser LibSVMFormatParser -dbc.filter cnsc -algorithm cnscclustering"
            + EVALUATE;

    assertThat(elki(0, run)).contains("Cluster 1").containsPattern("ID=1 .*\\RID=2 ");
    assertThat(elki(0, run + " -cnsc.atoms 2")).containsPattern(PERFECT);
  }
}
