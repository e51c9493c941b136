package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Instance;
import weka.core.Instances;

/** Runs the scripts in {@code examples}. */
class ExamplesIT {
  private static final Path DATA = InstalledWeka.ROOT.resolve("examples/data");

  @TempDir private static Path home;
  private static InstalledWeka weka;

  @BeforeAll
  static void install() throws Exception {
    weka = InstalledWeka.install(home);
  }

  @Test
  void theComparisonTakesTheUsersFiles() throws Exception {
    weka.write("train.arff", Tables.labelled(60));
    assertThat(weka.example("run.sh", "train.arff", "train.arff").output())
        .containsPattern("CNSC default +12 .* 100.0%")
        .containsPattern("CNSCClassifier +12 .* 100.0%");
  }

  @Test
  void patchCodesReach88PercentAndNothingIsWarnedOf() throws Exception {
    InstalledWeka.Result result = weka.example("run.sh");
    assertThat(result.status()).isZero();
    assertThat(result.errors()).isEmpty();
    assertThat(result.output())
        .containsPattern("SMO on CNSC -patch 5 +3200 +\\S+ +\\S+ +(88|89|9\\d)\\.\\d%")
        .doesNotContainIgnoringCase("warning");
  }

  @Test
  void textBecomesASmallTreeOnAtomsOfTheClasses() throws Exception {
    assertThat(weka.example("text-tree.sh").output())
        .containsPattern("(billing|delivery|account)_\\d_\\p{L}+\\S* > ")
        .containsPattern("Number of Leaves\\W+[3-5]\\R")
        .containsPattern("Correctly Classified Instances +(2[89]|3\\d) ");
  }

  @Test
  void topicsHaveTheirWords() throws Exception {
    assertThat(weka.example("topics.sh").output())
        .containsPattern("atom\\d .* \\p{L}+ 0\\.\\d+, \\p{L}+ 0\\.\\d+")
        .containsPattern("atom\\d.*(invoice.*card|card.*invoice)")
        .containsPattern("atom\\d.*(parcel.*courier|courier.*parcel)")
        .containsPattern("atom\\d.*(password.*reset|reset.*password)");
  }

  @Test
  void gapsAreFilled() throws Exception {
    Instances filled = new Instances(new StringReader(weka.example("fill-gaps.sh").output()));
    assertThat(filled).hasSize(150).noneMatch(Instance::hasMissingValue);
    Instances given =
        new Instances(new StringReader(Files.readString(DATA.resolve("iris-gaps.arff"))));
    for (int i = 0; i < given.size(); i++) {
      assertThat(filled.get(i).toString()).matches(given.get(i).toString().replace("?", "[^,]+"));
    }
  }

  @Test
  void nightlyScoringCountsItsPredictions() throws Exception {
    Path unseen = DATA.resolve("new-messages.arff");
    assertThat(weka.example("nightly.sh", "train", DATA.resolve("messages.arff"), "model").status())
        .isZero();
    assertThat(weka.example("nightly.sh", "score", unseen, "model", "scores").status()).isZero();
    String scores = Files.readString(home.resolve("scores"));
    assertThat(scores)
        .containsPattern("(?s)billing[^\n]*n1.*delivery[^\n]*n2.*account[^\n]*n3.*n4");

    Files.writeString(
        home.resolve("bad.arff"), Files.readString(unseen).replace("hedge',?", "hedge',nonsense"));
    assertThat(weka.example("nightly.sh", "score", "bad.arff", "model", "scores").status()).isOne();
    assertThat(weka.example("nightly.sh", "train", "bad.arff", "other").status()).isOne();
    assertThat(home.resolve("scores")).hasContent(scores);
    assertThat(home.resolve("other")).doesNotExist();
  }
}
