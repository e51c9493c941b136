package cnsc.internal.gui;

import cnsc.Classifier;
import cnsc.Rows;
import cnsc.internal.form.Widgets;
import cnsc.internal.picture.BarCharts;
import cnsc.internal.picture.Picture;
import cnsc.internal.weka.LearnedColumns;
import cnsc.internal.weka.RowNames;
import cnsc.internal.weka.Selection;
import java.util.List;
import java.util.Locale;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;
import org.jspecify.annotations.Nullable;
import weka.core.Instances;
import weka.core.Utils;

/** Lets the user choose a row, and explains its prediction by the atoms that carried it. */
final class Reasons {
  private final SpinnerNumberModel number = new SpinnerNumberModel(1, 1, 1, 1);
  private final JSpinner spinner = new JSpinner(number);
  private final JLabel actual = Widgets.plain(new JLabel());
  final JPanel controls = Widgets.line(new JLabel("Row"), spinner, actual);
  private final PicturePane picture;
  private @Nullable Subject subject;

  /** A classifier, and the rows that it is asked about. */
  record Subject(Classifier classifier, Selection selection, RowNames rows) {
    /** Refuses data that has no rows, or lacks one of the classifier's attributes. */
    static Subject of(Classifier classifier, Instances data) {
      if (data.isEmpty()) {
        throw new IllegalArgumentException("The data has no rows.");
      }
      Selection selection = new LearnedColumns(data, classifier.schema()).in(data.get(0));
      return new Subject(classifier, selection, RowNames.of(data, selection, classifier.schema()));
    }
  }

  Reasons(PicturePane picture) {
    this.picture = picture;
    ((JSpinner.DefaultEditor) spinner.getEditor()).getTextField().setColumns(5);
    spinner.setEnabled(false);
    spinner.setToolTipText(
        "The row to explain. It may be a training row, so use Classify to measure accuracy.");
    number.addChangeListener(event -> explain());
  }

  void show(@Nullable Subject shown) {
    subject = null;
    number.setValue(1);
    number.setMaximum(shown == null ? 1 : shown.rows().data().size());
    spinner.setEnabled(shown != null);
    subject = shown;
    explain();
  }

  private void explain() {
    if (subject == null) {
      actual.setText("");
      picture.show(null);
      return;
    }
    int index = number.getNumber().intValue() - 1;
    RowNames rows = subject.rows();
    Rows row = subject.selection().rows(List.of(rows.data().get(index)));
    Classifier classifier = subject.classifier();
    double answer = classifier.predict(row, 1)[0];
    String prediction =
        classifier.classes().isEmpty()
            ? Utils.doubleToString(answer, 4)
            : String.format(
                Locale.ROOT,
                "%s (probability %.2f)",
                classifier.classes().get((int) answer),
                classifier.probabilities(row, 1)[0][(int) answer]);
    actual.setText(rows.labels().isEmpty() ? "" : "Actual: " + rows.label(index));
    picture.show(
        Picture.of(
            BarCharts.reasons(
                "Row " + rows.name(index) + " is predicted as " + prediction,
                classifier.explain(row))));
  }
}
