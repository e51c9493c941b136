package cnsc.internal.gui;

import cnsc.internal.weka.ClusterTree;
import cnsc.internal.weka.FilterJob;
import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JFrame;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import weka.classifiers.evaluation.Prediction;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.ResultHistoryPanel;
import weka.gui.explorer.Explorer;
import weka.gui.visualize.plugins.TreeVisualizePlugin;
import weka.gui.visualize.plugins.VisualizePlugin;

/**
 * The entry "Plugins, CNSC atoms" in the result lists of Classify and Cluster. Weka hands a plug-in
 * only predictions or a graph, so the entry takes the scheme from the list whose menu it is in.
 */
public final class ResultListPlugin implements VisualizePlugin, TreeVisualizePlugin {
  private static final String TITLE = "CNSC atoms";

  public ResultListPlugin() {}

  /** Classify asks this for every result. */
  @SuppressWarnings("NonApiType") // Weka's interface has this type.
  @Override
  public JMenuItem getVisualizeMenuItem(ArrayList<Prediction> predictions, Attribute target) {
    return entry();
  }

  /** Cluster asks only this. Classify asks it too for a tree, which has the entry already. */
  @Override
  public @Nullable JMenuItem getVisualizeMenuItem(String graph, String name) {
    return graph.startsWith(ClusterTree.START) ? entry() : null;
  }

  private static JMenuItem entry() {
    JMenuItem entry = new JMenuItem(TITLE);
    entry.setToolTipText(
        "The atoms of CNSCClassifier, CNSCClusterer, or the CNSC filter in a FilteredClassifier");
    entry.addHierarchyListener(
        event -> entry.setEnabled(listOf(entry).flatMap(ResultListPlugin::selected).isPresent()));
    entry.addActionListener(
        event ->
            listOf(entry)
                .ifPresent(list -> selected(list).ifPresent(trained -> open(list, trained))));
    return entry;
  }

  private static Optional<ResultHistoryPanel> listOf(Component entry) {
    Component part = entry;
    while (part != null && !(part instanceof ResultHistoryPanel)) {
      part = part instanceof JPopupMenu menu ? menu.getInvoker() : part.getParent();
    }
    return Optional.ofNullable((ResultHistoryPanel) part);
  }

  /** Weka keeps a result as a list of its scheme, its header, its plots and so on. */
  private static List<?> kept(ResultHistoryPanel list) {
    return list.getSelectedObject() instanceof List<?> objects ? objects : List.of();
  }

  private static Optional<Trained> selected(ResultHistoryPanel list) {
    return kept(list).stream().flatMap(object -> Trained.in(object).stream()).findFirst();
  }

  private static void open(ResultHistoryPanel list, Trained trained) {
    Instances data = data(list);
    String title = TITLE + ": " + list.getSelectedName();
    new Background(list, () -> {})
        .run(
            TITLE,
            () -> Result.of(trained, new FilterJob(Map.of(), null), data),
            result -> {
              JFrame window = Utils.getWekaJFrame(title, list);
              window.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
              window.add(result.pages().get().panel);
              window.setSize(Viewer.WINDOW);
              window.setLocationRelativeTo(SwingUtilities.getWindowAncestor(list));
              window.setVisible(true);
            });
  }

  /** A copy of the data in Preprocess, with the class that the selected result had. */
  private static Instances data(ResultHistoryPanel list) {
    Explorer.ExplorerPanel tab =
        (Explorer.ExplorerPanel)
            SwingUtilities.getAncestorOfClass(Explorer.ExplorerPanel.class, list);
    Instances data = new Instances(CnscTab.preprocessBeside(tab).getInstances());
    for (Object object : kept(list)) {
      if (object instanceof Instances header && header.classIndex() >= 0) {
        Attribute target = data.attribute(header.classAttribute().name());
        data.setClassIndex(target == null ? -1 : target.index());
      }
    }
    return data;
  }

  @Override
  public String getMinVersion() {
    return "3.8.6";
  }

  @Override
  public String getMaxVersion() {
    return "4.0.0";
  }

  @Override
  public String getDesignVersion() {
    return getMinVersion();
  }
}
