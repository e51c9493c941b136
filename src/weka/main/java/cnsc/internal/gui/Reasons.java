package cnsc.internal.gui;

import cnsc.Drift;
import cnsc.Explanation;
import cnsc.Schema;
import cnsc.internal.files.TableFiles;
import cnsc.internal.form.Widgets;
import cnsc.internal.page.ClassifierPage;
import cnsc.internal.page.PageData;
import cnsc.internal.picture.BarCharts;
import cnsc.internal.picture.Charts;
import cnsc.internal.weka.LearnedColumns;
import cnsc.internal.weka.RowNames;
import cnsc.internal.weka.Selection;
import java.awt.BorderLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.JTextArea;
import javax.swing.SpinnerNumberModel;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;

/** Lets the user choose a row of the data or of a test file, and explains its prediction. */
final class Reasons {
  private static final String TEST_FILE = "Test file";

  /** The controls stay on one line with a file's name of up to so many letters. */
  private static final int LONGEST_NAME = 30;

  private final SpinnerNumberModel number = new SpinnerNumberModel(1, 1, 1, 1);
  private final JSpinner spinner = new JSpinner(number);
  private final JCheckBox testFile = new JCheckBox(TEST_FILE + "...");
  private final JLabel actual = Widgets.plain(new JLabel());
  final JPanel controls = Widgets.line(testFile, new JLabel("Row"), spinner, actual);
  private final JTextArea warning = Widgets.paragraph(2);
  private final PageButton save = new PageButton(this::page);
  final JPanel footer = Widgets.beside(warning, BorderLayout.SOUTH, save.panel);
  private final Background reading = new Background(controls, this::refresh);
  private final PicturePane picture;

  /** The classifier with the rows of Preprocess. */
  private @Nullable Subject own;

  /** The same, or the classifier with the rows of a test file. */
  private @Nullable Subject shown;

  /**
   * A classifier, and the rows that it is asked about.
   *
   * @param header that of the rows before any filter
   * @param warning says how the rows are unlike the training rows, if they are
   */
  record Subject(
      Trained.Predictor trained,
      Instances header,
      Selection selection,
      RowNames rows,
      Optional<String> warning) {
    /** Refuses data that has no rows, or lacks one of the classifier's attributes. */
    static Subject of(Trained.Predictor trained, Instances data) throws Exception {
      Instances input = trained.input(data);
      if (input.isEmpty()) {
        throw new IllegalArgumentException("The data has no rows.");
      }
      Schema schema = trained.classifier().schema();
      Selection selection = new LearnedColumns(input, schema).in(input.get(0));
      return new Subject(
          trained,
          data.stringFreeStructure(),
          selection,
          RowNames.of(input, selection, schema),
          Drift.of(trained.classifier()).check(selection.rows(input)));
    }

    /**
     * The same classifier with a file's rows, which need not have the class. Filters need the very
     * header, and a CSV file's dates need its formats. Otherwise attributes are found by name.
     */
    Subject on(Path file) throws Exception {
      Instances declared =
          trained.filters().isEmpty() && !header.checkForAttributeType(Attribute.DATE)
              ? null
              : header;
      Instances data = TableFiles.read(List.of(file), width -> -1, declared, warning -> {}).get(0);
      Attribute target =
          header.classIndex() < 0 ? null : data.attribute(header.classAttribute().name());
      data.setClassIndex(target == null ? -1 : target.index());
      return of(trained, data);
    }

    void savePage(boolean showsNames, Path file) throws IOException {
      PageData data = rows.forPage(selection, showsNames);
      ClassifierPage.save(trained.classifier(), data.name(), Optional.of(data), file);
    }

    Explanation explain(int index) {
      return trained
          .classifier()
          .explain(selection.rows(List.of(rows.data().get(index))), 1)
          .get(0);
    }
  }

  Reasons(PicturePane picture) {
    this.picture = picture;
    ((JSpinner.DefaultEditor) spinner.getEditor()).getTextField().setColumns(5);
    spinner.setToolTipText(
        "The row to explain. It may be a training row, so use Classify to measure accuracy.");
    testFile.setToolTipText("Explain the rows of another file; untick it for those in Preprocess");
    testFile.addActionListener(event -> chooseRows());
    number.addChangeListener(event -> explain());
    warning.setForeground(Charts.ACCENT);
    refresh();
  }

  void show(@Nullable Subject subject) {
    own = subject;
    showRows(subject, "");
  }

  /** The box is ticked only once a file has been read. */
  private void chooseRows() {
    boolean wantsFile = testFile.isSelected();
    Subject asked = own;
    show(asked);
    if (wantsFile && asked != null) {
      Dialogs.open(controls, "Tables", "arff", "csv", "tsv", "gz")
          .ifPresent(
              file ->
                  reading.run(
                      "Read a test file",
                      () -> asked.on(file),
                      read -> {
                        // Another classifier may have been trained in the meantime.
                        if (asked.equals(own)) {
                          showRows(read, String.valueOf(file.getFileName()));
                        }
                      }));
    }
  }

  private void showRows(@Nullable Subject subject, String file) {
    shown = null;
    number.setValue(1);
    number.setMaximum(subject == null ? 1 : subject.rows().data().size());
    shown = subject;
    warning.setText(subject == null ? "" : subject.warning().orElse(""));
    testFile.setSelected(!file.isEmpty());
    testFile.setText(
        TEST_FILE + (file.isEmpty() ? "..." : " " + Charts.withoutMiddle(file, LONGEST_NAME)));
    refresh();
    explain();
  }

  private Optional<PageButton.Page> page() {
    return Optional.ofNullable(shown).map(subject -> subject::savePage);
  }

  private void refresh() {
    save.refresh();
    spinner.setEnabled(shown != null);
    warning.setVisible(!warning.getText().isEmpty());
    testFile.setEnabled(shown != null && !reading.isBusy());
  }

  private void explain() {
    picture.show(null);
    if (shown == null) {
      actual.setText("");
      return;
    }
    int index = number.getNumber().intValue() - 1;
    RowNames rows = shown.rows();
    actual.setText(rows.data().classIndex() < 0 ? "" : "Actual: " + rows.label(index));
    try {
      picture.show(BarCharts.reasons("Row " + rows.name(index), shown.explain(index)));
    } catch (IllegalArgumentException e) {
      Dialogs.error(controls, "Explain row " + rows.name(index), e);
    }
  }
}
