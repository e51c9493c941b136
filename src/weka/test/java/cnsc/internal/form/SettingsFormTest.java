package cnsc.internal.form;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Options;
import java.awt.Component;
import java.awt.Container;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.filters.unsupervised.attribute.CNSC;
import weka.gui.PropertySheetPanel;

class SettingsFormTest {
  @ParameterizedTest
  @CsvSource({
    "weka.filters.unsupervised.attribute.CNSC, atoms sparsity scale seed",
    "weka.filters.supervised.attribute.CNSCByClass, atoms sparsity scale seed",
    "weka.clusterers.CNSCClusterer, numClusters assign atoms sparsity scale seed",
    "weka.classifiers.functions.CNSCClassifier, atoms ids saveModel loadModel"
  })
  void wekasDialogShowsEverySettingOnceWithATipAndTheMainOnesFirst(Class<?> scheme, String first)
      throws Exception {
    PropertySheetPanel sheet = new PropertySheetPanel();
    sheet.setTarget(scheme.getConstructor().newInstance());
    List<JLabel> labels = labels(sheet).toList();
    assertThat(labels)
        .extracting(JLabel::getText)
        .startsWith(first.split(" "))
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(scheme.getMethods())
                .map(Method::getName)
                .filter(name -> name.endsWith("TipText"))
                .map(name -> name.replace("TipText", ""))
                .toList());
    for (JLabel label : labels) {
      assertThat(label.getToolTipText())
          .isEqualTo(((JComponent) label.getLabelFor()).getToolTipText());
      assertThat(label.getToolTipText().replaceAll("<[^>]*>", ""))
          .as(label.getText())
          .matches("(?s)(\\S+ +){2}.*");
    }
  }

  @Test
  void controlsSetTheSchemeAndHalfTypedNumbersDoNot() {
    CNSC filter = new CNSC();
    AtomicInteger changes = new AtomicInteger();
    JComponent form = SettingsForm.scrolling(filter, changes::incrementAndGet);
    ((JTextField) control(form, "sparsity")).setText("0.25");
    ((JTextField) control(form, "sparsity")).setText("1e-");
    ((JComboBox<?>) control(form, "scale")).setSelectedItem(Options.Scale.RANGE);
    ((JCheckBox) control(form, "pure")).doClick(0);
    assertThat(filter.getSparsity()).isEqualTo(0.25);
    assertThat(filter.getScale()).isEqualTo(Options.Scale.RANGE);
    assertThat(filter.getPure()).isTrue();
    assertThat(changes).hasValue(3);
  }

  @Test
  void autoIsShownAndTypedAsAWord() {
    CNSC filter = new CNSC();
    JTextField sparsity =
        (JTextField) control(SettingsForm.scrolling(filter, () -> {}), "sparsity");
    assertThat(sparsity.getText()).isEqualTo("auto");
    sparsity.setText("0.01");
    assertThat(filter.getOptions()).containsExactly("-L", "0.01");
    sparsity.setText("auto");
    assertThat(filter.getOptions()).isEmpty();
  }

  @Test
  void theNumberOfAtomsTakesItsWords() {
    CNSC filter = new CNSC();
    JTextField atoms = (JTextField) control(SettingsForm.scrolling(filter, () -> {}), "atoms");
    assertThat(atoms.getText()).isEqualTo("auto");
    atoms.setText("best");
    assertThat(filter.getOptions()).containsExactly("-N", "best");
    atoms.setText("12");
    assertThat(filter.getAtoms()).isEqualTo(12);
  }

  private static Component control(Component form, String name) {
    return labels(form)
        .filter(label -> label.getText().equals(name))
        .findFirst()
        .orElseThrow()
        .getLabelFor();
  }

  private static Stream<JLabel> labels(Component part) {
    if (part instanceof JLabel label && label.getLabelFor() != null) {
      return Stream.of(label);
    }
    return part instanceof Container whole
        ? Arrays.stream(whole.getComponents()).flatMap(SettingsFormTest::labels)
        : Stream.empty();
  }
}
