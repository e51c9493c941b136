package cnsc.internal.gui;

import java.awt.BorderLayout;
import org.jspecify.annotations.Nullable;
import weka.core.Instances;
import weka.gui.AbstractPerspective;
import weka.gui.Logger;
import weka.gui.Perspective;
import weka.gui.PerspectiveInfo;
import weka.gui.explorer.Explorer;
import weka.gui.explorer.PreprocessPanel;

/** The Explorer's CNSC tab, which is also a perspective of the Workbench. */
@PerspectiveInfo(
    ID = "cnsc.tab",
    title = "CNSC",
    toolTipText = CnscTab.TIP,
    iconPath = "weka/gui/weka_icon_new_small.png")
public final class CnscTab extends AbstractPerspective
    implements Explorer.ExplorerPanel, Explorer.LogHandler {
  static final String TIP = "Learn nonnegative parts, and look at them";
  private static final long serialVersionUID = 1;

  private final transient Workspace workspace = new Workspace(this::sendToPreprocess);
  private @Nullable Explorer explorer;

  public CnscTab() {
    setLayout(new BorderLayout());
    add(workspace.panel);
  }

  @Override
  public void setExplorer(Explorer parent) {
    explorer = parent;
  }

  @Override
  public @Nullable Explorer getExplorer() {
    return explorer;
  }

  @Override
  public String getTabTitle() {
    return "CNSC";
  }

  @Override
  public String getTabTitleToolTip() {
    return TIP;
  }

  @Override
  public boolean acceptsInstances() {
    return true;
  }

  @Override
  public void setInstances(Instances data) {
    workspace.setData(data);
  }

  @Override
  public boolean requiresLog() {
    return true;
  }

  @Override
  public void setLog(Logger log) {
    workspace.setLog(log);
  }

  /** The panel Preprocess of the Explorer or Workbench that a tab belongs to. */
  static PreprocessPanel preprocessBeside(Explorer.ExplorerPanel tab) {
    Object main =
        tab.getExplorer() != null
            ? tab.getExplorer().getPreprocessPanel()
            : ((Perspective) tab).getMainApplication().getMainPerspective();
    if (!(main instanceof PreprocessPanel preprocess)) {
      throw new IllegalStateException(
          "This window has no Preprocess panel: use the Explorer or the Workbench.");
    }
    return preprocess;
  }

  private void sendToPreprocess(Instances codes) {
    try {
      PreprocessPanel preprocess = preprocessBeside(this);
      preprocess.addUndoPoint();
      preprocess.setInstances(codes);
      if (explorer != null) {
        explorer.getTabbedPane().setSelectedComponent(preprocess);
      } else {
        getMainApplication()
            .getPerspectiveManager()
            .setActivePerspective(preprocess.getPerspectiveID());
      }
    } catch (Exception e) {
      Dialogs.error(this, "Send codes to Preprocess", e);
    }
  }
}
