package cnsc.internal.weka;

import static cnsc.internal.weka.Screen.button;
import static cnsc.internal.weka.Screen.find;
import static cnsc.internal.weka.Screen.onSwing;
import static cnsc.internal.weka.Screen.press;

import java.util.List;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.WekaPackageManager;
import weka.core.converters.ConverterUtils.DataSource;
import weka.gui.explorer.ClassifierPanel;
import weka.gui.explorer.Explorer;

/**
 * Tests a loaded classifier in the Explorer's panel Classify, and prints each outcome. The
 * arguments are the data and the classifier's file.
 */
final class LoadedInExplorerDriver {
  private static final class PanelWith extends ClassifierPanel {
    private static final long serialVersionUID = 1;

    PanelWith(Classifier classifier) {
      m_ClassifierEditor.setValue(classifier);
    }
  }

  private LoadedInExplorerDriver() {}

  public static void main(String[] files) {
    try {
      WekaPackageManager.loadPackages(false);
      Classifier loaded =
          AbstractClassifier.forName("CNSCClassifier", new String[] {"-load-model", files[1]});
      Instances data = DataSource.read(files[0]);
      Screen.show(onSwing(() -> panel(loaded, data)));
      start("Use training set");
      System.out.println(
          find(JTextArea.class, text -> text.getText().contains("Confusion Matrix")).getText());
      for (String test : List.of("Cross-validation", "Percentage split")) {
        start(test);
        System.out.println(test + ": " + find(JOptionPane.class, any -> true).getMessage());
        press("OK");
      }
      System.exit(0);
    } catch (Exception e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static ClassifierPanel panel(Classifier classifier, Instances data) {
    ClassifierPanel panel = new PanelWith(classifier);
    panel.setExplorer(new Explorer());
    panel.setInstances(data);
    return panel;
  }

  private static void start(String test) throws Exception {
    button("Start");
    press(test);
    press("Start");
  }
}
