package cnsc.internal.gui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import cnsc.Classifier;
import cnsc.Model;
import cnsc.Options;
import cnsc.Progress;
import cnsc.internal.picture.BarCharts;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.TableCharts;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.Remarks;
import cnsc.internal.weka.Training;
import cnsc.spi.guess.IdRule;
import java.awt.Dimension;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Environment;
import weka.core.Instances;

/** The pages Prediction, Row and Profiles on a table of mixed units, labels and gaps. */
class TablePagesTest {
  @TempDir Path folder;

  /** A high pulse makes a patient ill. The first row lacks its income. */
  private static Instances patients() throws IOException {
    StringBuilder text =
        new StringBuilder(
            """
            @relation patients
            @attribute pulse numeric
            @attribute income numeric
            @attribute kind_of_chest_pain {asymptomatic,typical_angina}
            @attribute state {well,ill}
            @data
            185,?,asymptomatic,ill
            """);
    for (int i = 1; i < 60; i++) {
      text.append(i % 3 == 0 ? 170 + i % 7 : 70 + i % 11)
          .append("," + (20_000 + i % 8 * 9000))
          .append(i % 2 == 0 ? ",asymptomatic" : ",typical_angina")
          .append(i % 3 == 0 ? ",ill\n" : ",well\n");
    }
    Instances data = new Instances(new StringReader(text.toString()));
    data.setClassIndex(3);
    return data;
  }

  private static String drawn(Picture picture) throws IOException {
    return new String(picture.svg(new Dimension(900, 500)), UTF_8);
  }

  @Test
  void rowsAndProfilesHaveWholeNamesAndTheDataUnits() throws Exception {
    FilterJob job = new FilterJob(Map.of("atoms", "3"), Environment.getSystemWide());
    CodedData coded = CodedData.of(job, patients(), Progress.NONE, Remarks.PRINTED);
    Model model = coded.model();
    TableCharts charts = new TableCharts(model);

    assertThat(TableCharts.suit(model)).isTrue();
    assertThat(drawn(charts.row(coded.original(0), coded.encoding().rebuilt(0))))
        .contains("pulse 185 (rebuilt: ", "kind_of_chest_pain = asymptomatic (rebuilt: ")
        .containsPattern("income is missing \\(rebuilt: \\d+,\\d{3}\\)");
    assertThat(drawn(charts.profiles(Profiles.titles(model), coded.meanRowByAtom())))
        .containsPattern("income \\d{5} \\(all: \\d{5}\\)")
        .contains("kind_of_chest_pain = typical_angina in ");
    assertThat(drawn(Profiles.of(model, 1))).contains("kind_of_chest_pain=typical_angina");
  }

  @Test
  void aTestFileIsMatchedByNameAndNeedsNoClass() throws Exception {
    Instances data = patients();
    Classifier classifier =
        Training.of(data, IdRule.BY_NAME)
            .classifier(data.classAttribute(), Options.builder().build());
    Reasons.Subject own = Reasons.Subject.of(new Trained.Predictor(classifier, List.of()), data);
    Path file = folder.resolve("new.csv");
    Files.writeString(file, "income,kind_of_chest_pain,pulse\n30000,asymptomatic,180\n");

    assertThat(drawn(BarCharts.reasons("Row 1", own.on(file).explain(0))))
        .contains("Row 1 is predicted as ill", "pulse 180 (usual 10");
    assertThat(own.warning()).isEmpty();
    Files.writeString(
        file,
        "income,kind_of_chest_pain,pulse\n"
            + "3000000,asymptomatic,75\n4000000,typical_angina,172\n".repeat(30));
    assertThat(own.on(file).warning().orElseThrow()).contains("income");
    Files.writeString(file, "income,kind_of_chest_pain\n30000,asymptomatic\n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> own.on(file))
        .withMessageContaining("pulse");
  }
}
