package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.clusterers.CNSCClusterer;
import weka.clusterers.ClusterEvaluation;
import weka.core.Utils;

/** Weka's ways to evaluate and to tune a scheme, on the installed package. */
class EvaluationIT {
  private static final String LOADED = " -load-model saved.cnsc";
  static final String REFUSAL = "may have learned the rows";

  @TempDir static Path home;
  private static InstalledWeka weka;

  @BeforeAll
  static void installAndTrain() throws Exception {
    weka = InstalledWeka.install(home);
    Path search = Files.createDirectory(home.resolve("packages/gridSearch"));
    Files.copy(
        InstalledWeka.ROOT.resolve("target/weka/packages/gridSearch.jar"),
        search.resolve("gridSearch.jar"));
    // Maven has the package's jar without its description.
    Files.write(
        search.resolve("Description.props"),
        List.of("PackageName=gridSearch", "Version=1.0.12", "Depends=weka (>=3.7.12)"));
    weka.write("train.arff", Tables.labelled(60));
    weka.run(".CNSCClassifier -t train.arff -no-cv -save-model saved.cnsc -d saved.model");
  }

  @Test
  void aLoadedClassifierIsTestedOnWholeFilesButNotOnFoldsOrSplits() throws Exception {
    assertThat(weka.run(".CNSCClassifier -t train.arff -no-cv" + LOADED))
        .containsPattern("Correctly Classified Instances +60 ");
    assertThat(refusal(".CNSCClassifier -t train.arff" + LOADED)).contains("-load-model", "-no-cv");
    assertThat(refusal(".CNSCClassifier -t train.arff -split-percentage 66" + LOADED))
        .contains("-load-model");

    InstalledWeka.Result wrapped =
        weka.java("weka.Run .InputMappedClassifier -t train.arff -W .CNSCClassifier --" + LOADED);
    assertThat(wrapped.errors()).contains(REFUSAL);
    assertThat(wrapped.output()).doesNotContain("Correctly");
    assertThat(weka.java(ExperimentDriver.class.getName() + " train.arff r.arff" + LOADED).errors())
        .contains(REFUSAL);
  }

  /** One atom cannot tell three classes apart, so a search that has an effect takes three. */
  @ParameterizedTest
  @CsvSource({
    "filter., -W .FilteredClassifier -- -F .CNSC -W .IBk",
    "filter.clusterer., -W .FilteredClassifier -- -W .OneR"
        + " -F \".AddCluster -W \\\".CNSCClusterer -N 3 -assign kmeans\\\"\""
  })
  void gridSearchTunesTheFilterAndTheClusterer(String path, String scheme) throws Exception {
    assertThat(gridSearch(path, scheme))
        .containsPattern("CNSC(Clusterer -N 3 -atoms| -N) 3 .*-L 0\\.0[24]")
        .containsPattern("Correctly Classified Instances +60 ");
  }

  @Test
  void gridSearchTunesTheClassifier() throws Exception {
    assertThat(gridSearch("", "-W .CNSCClassifier"))
        .containsPattern("CNSCClassifier -N [13] -L 0\\.0[24]")
        .containsPattern("Correctly Classified Instances +60 ");
  }

  private static String gridSearch(String path, String scheme) throws Exception {
    return weka.run(
        ".GridSearch -t train.arff -no-cv -E ACC"
            + (" -x-property " + path + "atoms -x-min 1 -x-max 3 -x-step 2 -x-expression I")
            + (" -y-property " + path + "sparsity -y-min 1 -y-max 2 -y-step 1 -y-expression I/50 ")
            + scheme);
  }

  @Test
  void theClustererIsCrossValidatedAsWekaDoesOnItsClassPath() throws Exception {
    String options = "-N 3 -assign kmeans -x 5 -s 7 -t " + home.resolve("train.arff");
    String expected =
        ClusterEvaluation.evaluateClusterer(new CNSCClusterer(), Utils.splitOptions(options));

    assertThat(expected).containsPattern("5 fold CV Log Likelihood: +-?\\d");
    assertThat(weka.run(".CNSCClusterer " + options)).isEqualToIgnoringWhitespace(expected);
    assertThat(refusal(".CNSCClusterer -T train.arff " + options)).contains("-x or -T");
  }

  @Test
  void aDamagedModelIsNamedWithTheCause() throws Exception {
    byte[] whole = Files.readAllBytes(home.resolve("saved.model"));
    Files.write(home.resolve("cut.model"), Arrays.copyOf(whole, whole.length / 2));

    for (String scheme : List.of(".CNSCClassifier", ".CNSCClusterer")) {
      assertThat(refusal(scheme + " -l cut.model -T train.arff"))
          .contains("'cut.model' is damaged", "ends too early");
    }
  }

  private static String refusal(String command) throws Exception {
    InstalledWeka.Result result = weka.java("weka.Run " + command);
    assertThat(result.status()).as(result.toString()).isOne();
    return result.errors();
  }
}
