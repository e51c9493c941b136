package cnsc.internal.weka;

import static cnsc.internal.weka.Screen.find;
import static cnsc.internal.weka.Screen.openTab;
import static cnsc.internal.weka.Screen.press;

import java.lang.reflect.Field;
import java.nio.file.Path;
import javax.swing.JFrame;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.GenericObjectEditor;
import weka.gui.PropertyPanel;
import weka.gui.ResultHistoryPanel;
import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.PreprocessPanel;

/**
 * Opens trained schemes from the Explorer's result lists, and a saved classifier in the tab. The
 * arguments are a folder for screenshots, a table with ids, a classifier of it, and a file of
 * texts.
 */
final class ResultsDriver {
  private static final String TOPICS =
      "-F \"weka.filters.MultiFilter -F \\\".StringToWordVector -R 2 -C -L\\\" -F \\\".CNSC -N"
          + " 3\\\" -F .RemoveType\" -W .J48";

  private final Path pictures;

  private ResultsDriver(Path pictures) {
    this.pictures = pictures;
  }

  public static void main(String[] arguments) throws Exception {
    ResultsDriver driver = new ResultsDriver(Path.of(arguments[0]));
    Screen.inExplorer(
        driver.pictures,
        () -> {
          driver.onTable(Path.of(arguments[1]), Path.of(arguments[2]));
          driver.byClass();
          driver.onText(Path.of(arguments[3]), Path.of(arguments[2]));
        });
  }

  private void onTable(Path table, Path classifier) throws Exception {
    ExplorerDriver.open(table);
    openTab("Cluster");
    Screen.choose("CNSCClusterer");
    JFrame window = trainAndShow("cluster");
    printFirstRow("Clusterer");
    openTab("Summary");
    photograph("cluster-summary");
    SwingUtilities.invokeAndWait(window::dispose);

    openTab("Classify");
    press("Use training set");
    Screen.choose("CNSCClassifier");
    window = trainAndShow("classifier");
    openTab("Reasons");
    System.out.println(Screen.awaitLabel("Actual: "));
    photograph("classifier-reasons");
    SwingUtilities.invokeAndWait(window::dispose);

    openTab("CNSC");
    press("Start");
    printFirstRow("Tab");
    photograph("tab-table");
    load(classifier);
    openTab("Reasons");
    photograph("tab-classifier");
  }

  /** Applies the supervised filter in Preprocess, and opens the model that it saved in the tab. */
  private void byClass() throws Exception {
    openTab("Preprocess");
    Screen.choose("CNSCByClass");
    PropertyPanel line = find(PropertyPanel.class, any -> true);
    SwingUtilities.invokeLater(line::showPropertyDialog);
    openTab("Files");
    Screen.type("saveModel", "by-class.cnsc");
    photograph("by-class-dialog");
    press("OK");
    press("Apply");
    Instances codes =
        find(PreprocessPanel.class, panel -> panel.getInstances().attribute("sex") == null)
            .getInstances();
    System.out.println("By class: " + codes.attribute(0).name());
    press("Undo");
    find(PreprocessPanel.class, panel -> panel.getInstances().attribute("sex") != null);
    openTab("CNSC");
    load(Path.of("by-class.cnsc"));
    find(JTable.class, table -> table.getRowCount() > 0);
    photograph("tab-by-class");
  }

  private void onText(Path texts, Path classifier) throws Exception {
    openTab("Preprocess");
    ExplorerDriver.open(texts);
    openTab("Classify");
    // The panel has no setter for its scheme.
    Field field = ClassifierPanel.class.getDeclaredField("m_ClassifierEditor");
    field.setAccessible(true);
    GenericObjectEditor editor =
        (GenericObjectEditor) field.get(find(ClassifierPanel.class, any -> true));
    FilteredClassifier scheme = new FilteredClassifier();
    scheme.setOptions(Utils.splitOptions(TOPICS));
    SwingUtilities.invokeAndWait(() -> editor.setValue(scheme));
    JFrame window = trainAndShow("filtered");
    printFirstRow("Text");
    SwingUtilities.invokeAndWait(window::dispose);

    openTab("CNSC");
    load(classifier);
    System.out.println(
        find(JTextArea.class, note -> note.getText().contains("are not shown")).getText());
    photograph("tab-unsuited");
  }

  private static void load(Path file) throws Exception {
    press("Load model...");
    Screen.pickFile(file);
  }

  /** Trains the chosen scheme, and opens its atoms from the menu of the result list. */
  private JFrame trainAndShow(String name) throws Exception {
    Object earlier = find(ResultHistoryPanel.class, any -> true).getSelectedObject();
    press("Start");
    JList<?> list =
        find(
                ResultHistoryPanel.class,
                results ->
                    results.getSelectedObject() != null
                        && !results.getSelectedObject().equals(earlier))
            .getList();
    Screen.rightClick(list);
    JMenu plugins = find(JMenu.class, menu -> "Plugins".equals(menu.getText()));
    SwingUtilities.invokeAndWait(
        () ->
            MenuSelectionManager.defaultManager()
                .setSelectedPath(
                    new MenuElement[] {
                      (MenuElement) plugins.getParent(), plugins, plugins.getPopupMenu()
                    }));
    photograph(name + "-menu");
    Screen.release(Screen.button("CNSC atoms"));
    JFrame window = find(JFrame.class, frame -> frame.getTitle().startsWith("CNSC atoms"));
    photograph(name + "-atoms");
    return window;
  }

  private static void printFirstRow(String title) throws Exception {
    JTable rows = find(JTable.class, table -> table.getRowCount() > 0);
    System.out.println(
        title + ": " + rows.getValueAt(0, 0) + " has " + rows.getModel().getValueAt(0, 3));
  }

  private void photograph(String name) throws Exception {
    Screen.photograph(pictures.resolve(name + ".png"));
  }
}
