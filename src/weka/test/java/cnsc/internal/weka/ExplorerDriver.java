package cnsc.internal.weka;

import static cnsc.internal.weka.Screen.button;
import static cnsc.internal.weka.Screen.choose;
import static cnsc.internal.weka.Screen.find;
import static cnsc.internal.weka.Screen.onSwing;
import static cnsc.internal.weka.Screen.openTab;
import static cnsc.internal.weka.Screen.pickFile;
import static cnsc.internal.weka.Screen.press;
import static cnsc.internal.weka.Screen.type;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JProgressBar;
import javax.swing.JTextArea;
import weka.core.Instances;
import weka.core.WekaPackageClassLoaderManager;
import weka.gui.WorkbenchApp;
import weka.gui.explorer.PreprocessPanel;
import weka.gui.knowledgeflow.KnowledgeFlowApp;
import weka.gui.knowledgeflow.LayoutPanel;
import weka.gui.knowledgeflow.StepInteractiveViewer;
import weka.gui.knowledgeflow.TemplateManager;
import weka.gui.knowledgeflow.VisibleLayout;
import weka.knowledgeflow.StepManagerImpl;

/**
 * Uses Weka's real windows, in a JVM that has the package installed. The arguments are a folder for
 * screenshots, a file of images, and further files to look at.
 */
final class ExplorerDriver {
  private final Path pictures;

  private ExplorerDriver(Path pictures) {
    this.pictures = pictures;
  }

  public static void main(String[] arguments) throws Exception {
    ExplorerDriver driver = new ExplorerDriver(Path.of(arguments[0]));
    Screen.inExplorer(
        driver.pictures, () -> driver.use(Arrays.stream(arguments).skip(1).map(Path::of).toList()));
  }

  private void use(List<Path> files) throws Exception {
    open(files.get(0));
    filterAndCluster();
    stopAndRefit();
    lookAround("images");
    saveAndLoad();
    for (Path file : files.subList(1, files.size())) {
      openTab("Preprocess");
      open(file);
      openTab("CNSC");
      type("atoms", "6");
      fit();
      lookAround(file.getFileName().toString().replace(".arff", ""));
    }
    sweepAndFail();
    noteAndOutdate();
    useWorkbench(files.get(files.size() - 1));
    useKnowledgeFlow();
  }

  static void open(Path file) throws Exception {
    PreprocessPanel preprocess = find(PreprocessPanel.class, any -> true);
    Instances before = preprocess.getInstances();
    press("Open file...");
    pickFile(file);
    find(PreprocessPanel.class, panel -> panel.getInstances() != before);
  }

  private static void awaitCodes(boolean present) throws Exception {
    find(
        PreprocessPanel.class,
        panel ->
            Collections.list(panel.getInstances().enumerateAttributes()).stream()
                    .anyMatch(a -> a.name().startsWith("atom1"))
                == present);
  }

  private void filterAndCluster() throws Exception {
    choose("CNSC");
    find(JLabel.class, label -> label.getText() != null && label.getText().endsWith("OK"))
        .addPropertyChangeListener(
            "text", event -> System.out.println("Status: " + event.getNewValue()));
    press("Apply");
    awaitCodes(true);
    photograph("preprocess");
    press("Undo");
    awaitCodes(false);
    openTab("Classify");
    choose("CNSCClassifier");
    press("Use training set");
    press("Start");
    find(JTextArea.class, text -> text.getText().contains("Confusion Matrix"));
    photograph("classify");

    openTab("Cluster");
    choose("CNSCClusterer");
    press("Start");
    System.out.println(
        find(JTextArea.class, text -> text.getText().contains("Clustered Instances")).getText());
    photograph("cluster");
  }

  private void stopAndRefit() throws Exception {
    openTab("CNSC");
    photograph("empty");
    openTab("Speed");
    type("iterations", "1000000");
    type("tolerance", "0");
    press("Start");
    find(JProgressBar.class, bar -> bar.getString().startsWith("Iteration"));
    photograph("running");
    long start = System.nanoTime();
    press("Stop");
    button("Start");
    System.out.println("Stop took " + (System.nanoTime() - start) / 1_000_000 + " ms");
    type("iterations", "200");
    type("tolerance", "0.004");
    fit();
  }

  private static void fit() throws Exception {
    press("Start");
    System.out.println(
        find(JProgressBar.class, bar -> bar.getString().startsWith("Loss")).getString());
  }

  private void lookAround(String name) throws Exception {
    for (String page :
        List.of("Profiles", "Shares", "Row", "Classes", "Loss", "Summary", "Atoms")) {
      openTab(page);
      photograph(name + "-" + page.toLowerCase(Locale.ROOT));
    }
  }

  private static void saveAndLoad() throws Exception {
    press("Save picture...");
    pickFile(Path.of("atoms.png"));
    press("Export atoms...");
    pickFile(Path.of("atoms.arff"));
    press("Save model...");
    pickFile(Path.of("model"));
    press("Load model...");
    pickFile(Path.of("model.cnsc"));
    press("To Preprocess");
    awaitCodes(true);
  }

  private void sweepAndFail() throws Exception {
    openTab("Sweep");
    press("Sweep");
    button("Start");
    photograph("sweep");
    type("sparsity", "0.02");
    Screen.awaitLabel("This sweep is out of date");
    openTab("Prediction");
    press("Train");
    Screen.awaitLabel("Actual: ");
    photograph("prediction");
    type("atoms", "-1");
    press("Start");
    System.out.println(find(JOptionPane.class, any -> true).getMessage());
    photograph("error");
    press("OK");
  }

  /** The last file has an id, which the filter notes. */
  private void noteAndOutdate() throws Exception {
    type("atoms", "6");
    Screen.resize(800, 600);
    fit();
    lookAround("small");
    openTab("Preprocess");
    press("Apply");
    System.out.println(Screen.awaitLabel("CNSC note"));
    openTab("CNSC");
    find(JButton.class, send -> "To Preprocess".equals(send.getText()) && !send.isEnabled());
    photograph("outdated");
  }

  private void useWorkbench(Path file) throws Exception {
    WorkbenchApp workbench = onSwing(WorkbenchApp::new);
    Screen.show(workbench);
    open(file);
    press("CNSC");
    fit();
    photograph("workbench");
    press("To Preprocess");
    awaitCodes(true);
  }

  private void useKnowledgeFlow() throws Exception {
    KnowledgeFlowApp app = onSwing(KnowledgeFlowApp::new);
    Screen.show(app);
    VisibleLayout layout = find(VisibleLayout.class, any -> true);
    weka.knowledgeflow.Flow flow = new TemplateManager().getTemplateFlow("CNSC: topics from text");
    onSwing(
        () -> {
          layout.setFlow(flow);
          layout.executeFlow(false);
          return layout;
        });
    StepManagerImpl step = flow.findStep("CNSC");
    LayoutPanel canvas =
        find(
            LayoutPanel.class,
            any ->
                !layout.isExecuting() && !step.getManagedStep().getInteractiveViewers().isEmpty());
    Screen.doubleClick(canvas, step.getStepVisual().getX() + 20, step.getStepVisual().getY() + 20);
    type("atoms", "4");
    photograph("flow");
    press("OK");
    System.out.println(flow.toJSON());
    StepInteractiveViewer viewer =
        (StepInteractiveViewer)
            WekaPackageClassLoaderManager.objectForName(
                step.getManagedStep().getInteractiveViewers().get("Show atoms"));
    Screen.show(
        onSwing(
            () -> {
              viewer.setStep(step.getManagedStep());
              viewer.init();
              return (JComponent) viewer;
            }));
    button("Save picture...");
    photograph("flow-viewer");
  }

  private void photograph(String name) throws Exception {
    Screen.photograph(pictures.resolve(name + ".png"));
  }
}
