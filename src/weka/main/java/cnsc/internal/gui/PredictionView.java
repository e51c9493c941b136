package cnsc.internal.gui;

import cnsc.Classifier;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.form.Widgets;
import cnsc.internal.picture.BarCharts;
import cnsc.internal.picture.Picture;
import cnsc.internal.weka.Selection;
import cnsc.internal.weka.Training;
import cnsc.spi.guess.IdRule;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javax.swing.JLabel;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Trains the classifier, and explains one row's prediction by the atoms that carried it. */
final class PredictionView extends TaskPage {
  private static final Words WORDS =
      new Words(
          "Train",
          "Train CNSCClassifier, with its defaults, on all rows",
          "Press Train to learn the class, and to see which atoms carry each row's prediction.",
          "This classifier is old: the data or the class has changed. Press Train.");

  private final SpinnerNumberModel number = new SpinnerNumberModel(1, 1, 1, 1);
  private final JSpinner spinner = new JSpinner(number);
  private final JLabel verdict = Widgets.plain(new JLabel());
  private final AttributeChooser attributes;
  private final Background background;
  private @Nullable Trained trained;

  private record Trained(Instances data, Selection selection, Classifier classifier) {}

  PredictionView(AttributeChooser attributes, Background background, Supplier<Object> inputs) {
    super(WORDS, inputs);
    this.attributes = attributes;
    this.background = background;
    ((JSpinner.DefaultEditor) spinner.getEditor()).getTextField().setColumns(5);
    spinner.setEnabled(false);
    spinner.setToolTipText(
        "The row to explain. It was among the training rows, so use Classify to measure accuracy.");
    number.addChangeListener(event -> explain());
    setControls(start, new JLabel("Training row"), spinner, verdict);
  }

  @Override
  void run() {
    Instances data = attributes.data();
    show(null);
    background.run("Train CNSCClassifier", () -> train(data), this::show);
  }

  private static Trained train(Instances data) {
    if (data.classIndex() < 0
        || !(data.classAttribute().isNominal() || data.classAttribute().isNumeric())) {
      throw new IllegalArgumentException(
          "There is nothing to predict: choose a nominal or numeric class under Attributes.");
    }
    Training training = Training.of(data, IdRule.BY_NAME);
    return new Trained(
        data,
        training.selection(),
        training.classifier(data.classAttribute(), Options.builder().build()));
  }

  private void show(@Nullable Trained result) {
    trained = null;
    number.setValue(1);
    number.setMaximum(result == null ? 1 : result.data().size());
    spinner.setEnabled(result != null);
    trained = result;
    explain();
  }

  private void explain() {
    if (trained == null) {
      verdict.setText("");
      picture.show(null);
      return;
    }
    Instance instance = trained.data().get(number.getNumber().intValue() - 1);
    Rows row = trained.selection().rows(List.of(instance));
    Classifier classifier = trained.classifier();
    double answer = classifier.predict(row, 1)[0];
    String prediction =
        classifier.classes().isEmpty()
            ? Utils.doubleToString(answer, 4)
            : String.format(
                Locale.ROOT,
                "%s (probability %.2f)",
                classifier.classes().get((int) answer),
                classifier.probabilities(row, 1)[0][(int) answer]);
    verdict.setText("Actual: " + Utils.unquote(instance.toString(instance.classIndex())));
    picture.show(
        Picture.of(
            BarCharts.reasons(
                "Row " + number.getNumber() + " is predicted as " + prediction,
                classifier.explain(row))));
  }
}
