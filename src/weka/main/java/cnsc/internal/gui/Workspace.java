package cnsc.internal.gui;

import cnsc.Model;
import cnsc.internal.form.SettingsForm;
import cnsc.internal.form.Widgets;
import cnsc.internal.weka.AtomFiles;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import cnsc.spi.Setting;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import weka.core.Environment;
import weka.core.Instances;
import weka.filters.unsupervised.attribute.CNSC;
import weka.gui.Logger;

/** The contents of the CNSC tab: options and buttons on the left, and results on the right. */
final class Workspace {
  private static final int CONTROLS_WIDTH = 320;

  private final CNSC filter = new CNSC();
  final JPanel panel = new JPanel(new BorderLayout(4, 4));
  private final JPanel results = Widgets.titled("Dictionary", new JPanel(new BorderLayout()));
  private final Background background = new Background(panel, this::refresh);
  private final AttributeChooser attributes = new AttributeChooser(this::job, this::refresh);
  private final FitProgress progress = new FitProgress();
  private final SweepView sweep =
      new SweepView(attributes, this::job, background, this::sweepInputs);
  private final PredictionView prediction =
      new PredictionView(attributes, background, this::dataInputs);
  private final JButton start =
      Widgets.button("Start", "Learn atoms from the data in Preprocess", this::fit);
  private final JButton stop = Widgets.button("Stop", "End the running work", background::stop);
  private final JButton send =
      Widgets.button(
          "To Preprocess",
          "Replace the data in Preprocess by its codes; Undo there brings it back",
          this::send);
  private final JButton export =
      Widgets.button("Export atoms...", "Write the atoms as ARFF, one a row", this::exportAtoms);
  private final JButton save =
      Widgets.button(
          "Save model...", "Write the model, which every CNSC host can load", this::saveModel);
  private final JButton load =
      Widgets.button(
          "Load model...",
          "Show a saved model, classifier or Weka scheme on the data",
          this::loadModel);
  private final Consumer<Instances> preprocess;
  private Optional<Model> model = Optional.empty();
  private Optional<CodedData> coded = Optional.empty();

  /** Counts the data sets that Preprocess has held. */
  private int dataVersion;

  /** The {@link #dataVersion} of the data that the result was made from. */
  private int shownVersion = -1;

  private interface Task {
    Result run(Instances data) throws Exception;
  }

  Workspace(Consumer<Instances> preprocess) {
    this.preprocess = preprocess;
    JComponent sheet =
        SettingsForm.scrolling(
            filter,
            () -> {
              attributes.refresh();
              refresh();
            });
    JPanel run = Widgets.beside(progress.bar, BorderLayout.NORTH, Widgets.grid(2, start, stop));
    JPanel lower =
        Widgets.beside(run, BorderLayout.SOUTH, Widgets.grid(2, send, export, save, load));
    JPanel upper =
        Widgets.beside(
            Widgets.titled("Options", Widgets.grid(1, sheet)),
            BorderLayout.NORTH,
            attributes.panel);
    JPanel controls = Widgets.beside(upper, BorderLayout.SOUTH, lower);
    controls.setPreferredSize(new Dimension(CONTROLS_WIDTH, 0));
    JTabbedPane firstPages = new JTabbedPane();
    firstPages.addTab(
        "Atoms",
        new PicturePane("Press Start to learn atoms from the data in Preprocess, or load a model.")
            .scroller);
    firstPages.addTab("Sweep", sweep.panel);
    firstPages.addTab("Prediction", prediction.panel);
    results.add(firstPages);
    panel.add(controls, BorderLayout.WEST);
    panel.add(results);
    refresh();
  }

  void setLog(Logger log) {
    background.setLog(log);
  }

  void setData(Instances data) {
    dataVersion++;
    attributes.setData(data);
    refresh();
  }

  private FilterJob job() {
    return new FilterJob(filter.optionTexts(), Environment.getSystemWide());
  }

  private Object dataInputs() {
    return List.of(dataVersion, attributes.classIndex());
  }

  /** A sweep tries its own numbers of atoms, so following its advice does not make it old. */
  private Object sweepInputs() {
    Map<String, String> settings = new HashMap<>(filter.optionTexts());
    settings.remove(Setting.ATOMS.name());
    return List.of(dataInputs(), settings);
  }

  private void refresh() {
    boolean idle = !background.isBusy();
    Stream.of(start, load).forEach(button -> button.setEnabled(idle && attributes.hasData()));
    Stream.of(export, save).forEach(button -> button.setEnabled(idle && model.isPresent()));
    boolean stale = shownVersion >= 0 && shownVersion != dataVersion;
    send.setEnabled(idle && coded.isPresent() && !stale);
    Widgets.titled(
        stale
            ? "Dictionary of earlier data: press Start to fit the data in Preprocess"
            : "Dictionary",
        results);
    sweep.refresh(start.isEnabled());
    prediction.refresh(start.isEnabled());
    stop.setEnabled(!idle);
    if (idle) {
      progress.stop();
    }
  }

  private void fit() {
    progress.start(
        filter.getIterations() < 0 ? Setting.ITERATIONS.byDefault() : filter.getIterations());
    run("Fit CNSC", data -> Result.of(CodedData.of(job(), data, progress, background.remarks())));
  }

  private void loadModel() {
    Dialogs.open(panel, "CNSC and Weka models", "cnsc", "model")
        .ifPresent(
            file ->
                run(
                    "Load a CNSC model",
                    data -> Result.of(Trained.open(file, job()), job(), data)));
  }

  private void run(String title, Task task) {
    Instances data = attributes.data();
    int version = dataVersion;
    background.run(title, () -> task.run(data), result -> show(result, version));
  }

  private void show(Result result, int version) {
    shownVersion = version;
    model = result.model();
    coded = result.coded();
    model.ifPresentOrElse(progress::show, progress::clear);
    Pages pages = result.pages().get();
    pages.add("Sweep", sweep.panel, sweep.picture);
    pages.add("Prediction", prediction.panel, prediction.picture);
    results.removeAll();
    results.add(pages.panel);
    results.revalidate();
    refresh();
  }

  private void send() {
    CodedData rows = coded.orElseThrow();
    background.run("Send codes to Preprocess", () -> rows.output(job()), preprocess);
  }

  private void saveModel() {
    Dialogs.save(panel, "CNSC models", "cnsc", file -> model.orElseThrow().save(file));
  }

  private void exportAtoms() {
    Dialogs.save(panel, "ARFF files", "arff", file -> AtomFiles.write(model.orElseThrow(), file));
  }
}
