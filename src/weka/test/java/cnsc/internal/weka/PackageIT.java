package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import weka.core.Instances;

/** Installs the zip and uses it from the command line. */
class PackageIT {
  private static final String FILTER = "weka.filters.unsupervised.attribute.CNSC";
  private static final String THIS_JAVA = System.getProperty("java.home");

  @TempDir private Path home;

  /** Both releases on this Java, and on the one that {@code -Dcnsc.otherJava} names. */
  static Stream<Arguments> hosts() {
    return Stream.of(THIS_JAVA, System.getProperty("cnsc.otherJava", THIS_JAVA))
        .distinct()
        .flatMap(
            java ->
                Stream.of("3.8.6", "3.8.7").map(release -> Arguments.of(Path.of(java), release)));
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void batchModeAndClassifiersWork(Path java, String release) throws Exception {
    InstalledWeka weka = InstalledWeka.install(java, release, home);
    weka.write("train.arff", Tables.labelled(60));
    weka.write("test.arff", Tables.labelled(1));

    weka.run(FILTER + " -N 3 -c last -b -i train.arff -o a.arff -r test.arff -s b.arff");
    assertThat(Tables.names(weka.read("b.arff")))
        .map(name -> name.replaceFirst("_high_x.*", ""))
        .containsExactly("atom1", "atom2", "atom3", "class");
    assertThat(weka.read("b.arff").get(0)).hasToString(weka.read("a.arff").get(0).toString());

    assertThat(weka.run(".CNSCClusterer -N 3 -t train.arff -c last"))
        .containsPattern("Incorrectly clustered instances :\\s+0.0");

    String classifier = "weka.classifiers.meta.FilteredClassifier";
    assertThat(weka.run(classifier + " -t train.arff -x 3 -d saved.model -F", FILTER + " -N 3"))
        .containsPattern("(?s)cross-validation.*Correctly Classified Instances +(5[5-9]|60) ");
    assertThat(weka.run(classifier + " -l saved.model -T train.arff"))
        .containsPattern("Correctly Classified Instances +60 ");
  }

  @Test
  void theSupervisedFilterCodesTwoFilesAlike() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write("train.arff", Tables.labelled(60));
    weka.write("test.arff", Tables.labelled(2));

    weka.run(".CNSCByClass -N 1 -c last -b -i train.arff -o a.arff -r test.arff -s b.arff");
    assertThat(weka.read("b.arff").equalHeadersMsg(weka.read("a.arff"))).isNull();
    assertThat(weka.read("b.arff").attribute(1).name()).startsWith("b_1");
    assertThat(weka.read("b.arff").get(1).value(1)).isGreaterThan(0.5);
  }

  @Test
  void wekaRefusesToMixTheCodesOfTwoFits() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    Instances all = Tables.labelled(120);
    weka.write("train.arff", new Instances(all, 0, 60));
    weka.write("test.arff", new Instances(all, 60, 60));

    weka.run(FILTER + " -c last -i train.arff -o a.arff");
    weka.run(FILTER + " -c last -i test.arff -o b.arff");

    assertThat(weka.java("weka.Run .RandomForest -t a.arff -T b.arff").errors())
        .contains("not compatible");
  }

  @Test
  void aMalformedRowFailsTheCommandAndWritesNothing() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    Files.writeString(home.resolve("bad.arff"), Tables.uniform(5, 2) + "\n1,oops\n2,3\n");
    InstalledWeka.Result result = weka.java("weka.Run " + FILTER + " -i bad.arff -o out.arff");
    assertThat(result.status()).isNotZero();
    assertThat(result.errors()).contains("bad.arff", "oops", "line 12");
    assertThat(home.resolve("out.arff")).doesNotExist();
    assertThat(weka.java("weka.Run .CNSCClusterer -t bad.arff").status()).isNotZero();
  }

  @Test
  void noOutputReplacesAnInputOrAnotherOutput() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    Path input = Files.writeString(home.resolve("x.csv"), "a,b\n1,2\n3,4\n");
    for (String command :
        List.of(
            FILTER + " -i x.csv -o x.csv",
            FILTER + " -i x.csv -o f -save-model f -overwrite",
            FILTER + " -i x.csv -export-atoms ./x.csv -overwrite",
            ".CNSCClusterer -t x.csv -d x.csv")) {
      InstalledWeka.Result result = weka.java("weka.Run " + command);
      assertThat(result.status()).isOne();
      assertThat(result.errors()).contains("given twice");
    }
    assertThat(weka.javaReading(input, "weka.Run " + FILTER + " -o x.csv").errors())
        .contains("given twice");
    assertThat(input).hasContent("a,b\n1,2\n3,4\n");
    assertThat(home.resolve("f")).doesNotExist();
  }

  @Test
  void rebuiltRowsBeyondTheHeapAreRefusedWithAHeapThatSuffices() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    String header = new Instances(Tables.uniform(1, 2000), 0).toString();
    Files.write(
        home.resolve("wide.arff"),
        Stream.concat(Stream.of(header), IntStream.range(0, 2000).mapToObj(i -> "{" + i + " 1}"))
            .toList());
    String command =
        " weka.Run " + FILTER + " -N 2 -emit rebuilt -i wide.arff -o out.arff -decimal 0";
    Matcher named = Pattern.compile("-Xmx\\d+m").matcher(weka.java("-Xmx48m" + command).errors());
    assertThat(named.find()).isTrue();
    assertThat(weka.java(named.group() + command).status()).isZero();
  }

  @Test
  void aTableBeyondTheHeapGivesOneLineWithTheCause() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    Files.writeString(home.resolve("long.csv"), "a,b,c\n" + "1,2,x\n2,1,y\n".repeat(600_000));

    for (String command : List.of(".CNSCClassifier -t", ".CNSCClusterer -t", ".BBitMinHash -i")) {
      InstalledWeka.Result result = weka.java("-Xmx32m weka.Run " + command + " long.csv");
      assertThat(result.status()).isOne();
      assertThat(result.errors()).doesNotContain("\tat ").containsOnlyOnce("-Xmx");
    }
  }

  @Test
  void theClassifierWorksInBatchesAndInTheExperimenter() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write("train.arff", Tables.labelled(60));

    assertThat(weka.run(".CNSCClassifier -t train.arff -no-cv -d saved.model"))
        .contains("Compares:", "Class b");
    assertThat(weka.run(".CNSCClassifier -l saved.model -T train.arff"))
        .containsPattern("Correctly Classified Instances +60 ");
    weka.java(ExperimentDriver.class.getName(), "train.arff", "results.arff");
    Instances results = weka.read("results.arff");
    assertThat(results.attributeToDoubleArray(results.attribute("Percent_correct").index()))
        .containsOnly(100);
  }

  @Test
  void filesAreReadCleanlyOrTheirCauseIsNamed() throws Exception {
    InstalledWeka weka = InstalledWeka.install(home);
    Files.writeString(home.resolve("bom.csv"), "\uFEFFa,b\n1,-2\n2,1\n");
    Files.writeString(home.resolve("tabs.csv"), "a\tb\n1\t2\n");
    Files.writeString(home.resolve("div.csv"), "a,b\n#DIV/0!,1\n2,2\n3,1\n4,1\n");
    Files.writeString(home.resolve("wide.csv"), "a,b\n1,2\n", StandardCharsets.UTF_16);
    Files.writeString(
        home.resolve("old.arff"),
        "@relation r\n@attribute a real\n@attribute y {grün}\n@data\n1,grün\n",
        StandardCharsets.ISO_8859_1);
    String filter = " weka.Run " + FILTER + " -N 2 -L 0 -i ";

    assertThat(weka.java("-Duser.language=sv" + filter + "bom.csv -emit residual").output())
        .contains("@attribute a numeric", "\n1,-2,");
    assertThat(weka.java(filter.strip() + " " + "tabs.csv -emit residual").output())
        .contains("\n1,2,");
    assertThat(weka.java(filter.strip() + " " + "div.csv").errors())
        .contains("'#DIV/0!' stands among its numbers");
    assertThat(weka.java(filter.strip() + " " + "wide.csv").errors()).contains("UTF-16");
    assertThat(weka.java("-Dfile.encoding=UTF-8" + filter + "old.arff").errors())
        .contains("not UTF-8");
    assertThat(
            weka.java("-Dfile.encoding=Cp1252" + filter + "old.arff -c last -o new.arff").status())
        .isZero();
    assertThat(Files.readString(home.resolve("new.arff"), StandardCharsets.ISO_8859_1))
        .contains(",grün");
  }
}
