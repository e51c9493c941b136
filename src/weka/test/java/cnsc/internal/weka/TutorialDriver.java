package cnsc.internal.weka;

import static cnsc.internal.weka.Screen.find;
import static cnsc.internal.weka.Screen.openTab;
import static cnsc.internal.weka.Screen.pickFile;
import static cnsc.internal.weka.Screen.press;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.swing.JCheckBox;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import weka.gui.PropertyPanel;
import weka.gui.explorer.Explorer;
import weka.gui.explorer.PreprocessPanel;

/**
 * Follows the tutorial's steps in the Explorer, and takes its screenshots. The arguments are a
 * folder for those, and the folder of the example data.
 */
record TutorialDriver(Path pictures, Path data) {
  public static void main(String[] arguments) throws Exception {
    TutorialDriver driver = new TutorialDriver(Path.of(arguments[0]), Path.of(arguments[1]));
    Screen.inExplorer(
        driver.pictures,
        () -> {
          driver.filter();
          driver.readAtoms();
          driver.classify();
          driver.score();
        });
  }

  private void filter() throws Exception {
    ExplorerDriver.open(data.resolve("loans.arff"));
    Screen.choose("CNSC");
    SwingUtilities.invokeLater(find(PropertyPanel.class, any -> true)::showPropertyDialog);
    Screen.type("atoms", "6");
    press("OK");
    press("Apply");
    find(PreprocessPanel.class, panel -> panel.getInstances().numAttributes() == 8);
    photograph("filter");
    press("Undo");
    find(PreprocessPanel.class, panel -> panel.getInstances().attribute("age") != null);
  }

  private void readAtoms() throws Exception {
    openTab("CNSC");
    Screen.type("atoms", "6");
    press("Start");
    find(JTable.class, table -> table.getRowCount() > 0);
    photograph("atoms");
    save("Save model...", "loans.cnsc");
    openTab("Summary");
    photograph("summary");
    save("Save HTML...", "atoms.html");
  }

  private void classify() throws Exception {
    openTab("Classify");
    Screen.choose("CNSCClassifier");
    press("Start");
    System.out.println(
        find(JTextArea.class, output -> output.getText().contains("Confusion Matrix")).getText());
    photograph("classify");
  }

  private void score() throws Exception {
    openTab("CNSC");
    openTab("Prediction");
    press("Train");
    press("Test file...");
    pickFile(data.resolve("new-loans.arff"));
    find(JCheckBox.class, box -> "Test file new-loans.arff".equals(box.getText()));
    photograph("prediction");
    press("with row names");
    save("Save HTML...", "classifier.html");
  }

  private static void save(String button, String name) throws Exception {
    press(button);
    pickFile(Path.of(name));
    find(Explorer.class, any -> Files.exists(Path.of(name)));
  }

  private void photograph(String name) throws Exception {
    Screen.photograph(pictures.resolve("tutorial-" + name + ".png"));
  }
}
