package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.functions.CNSCClassifier;
import weka.clusterers.CNSCClusterer;
import weka.core.Instances;
import weka.core.SerializationHelper;

class SerialisedSchemeTest {
  private final Instances data = Tables.labelled(30);
  private final CNSCClassifier classifier = new CNSCClassifier();

  @TempDir Path folder;

  @BeforeEach
  void trainAndSave() throws Exception {
    classifier.setSaveModel(folder.resolve("own.cnsc").toFile());
    classifier.buildClassifier(data);
    SerializationHelper.writeAll(
        folder.resolve("whole.model").toString(),
        new Object[] {classifier, new Instances(data, 0)});
  }

  @Test
  void aWholeFileGivesItsHeaderIfItHasOne() throws Exception {
    Path bare = folder.resolve("bare.model");
    SerializationHelper.write(bare.toString(), classifier);

    assertThat(SerialisedScheme.header(bare, CNSCClassifier.class)).isNull();
    assertThat(SerialisedScheme.header(folder.resolve("whole.model"), CNSCClassifier.class))
        .hasToString(new Instances(data, 0).toString());
  }

  @Test
  void aFileThatIsCutAnywhereIsNamedWithACause() throws Exception {
    byte[] whole = Files.readAllBytes(folder.resolve("whole.model"));
    for (int length = 0; length < whole.length; length += 97) {
      Path cut = Files.write(folder.resolve("cut.model"), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> SerialisedScheme.header(cut, CNSCClassifier.class))
          .hasMessageContaining("cut.model' is damaged")
          .hasMessageNotContaining("null");
    }
  }

  @Test
  void aChangedByteOfTheClassifierIsFound() throws Exception {
    byte[] bytes = Files.readAllBytes(folder.resolve("whole.model"));
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("CNSK") + 200] ^= 1;
    Files.write(folder.resolve("changed.model"), bytes);

    assertRefused("changed.model", "The saved classifier is damaged");
  }

  @Test
  void aFileOfAnotherKindIsNamedForWhatItIs() throws Exception {
    Files.writeString(folder.resolve("data.arff"), data.toString());

    assertRefused("whole.model", "holds a CNSCClassifier");
    assertRefused("own.cnsc", "-load-model");
    assertRefused("data.arff", "not a model that Weka saved");
    assertRefused("typo.model", "There is no file");
  }

  private void assertRefused(String file, String cause) {
    assertThatThrownBy(() -> SerialisedScheme.header(folder.resolve(file), CNSCClusterer.class))
        .hasMessageContainingAll(file, cause);
  }
}
