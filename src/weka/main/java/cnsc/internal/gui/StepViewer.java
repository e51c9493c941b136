package cnsc.internal.gui;

import weka.gui.knowledgeflow.BaseInteractiveViewer;
import weka.knowledgeflow.steps.CNSCStep;

/** The viewer, as Knowledge Flow opens it from a step's menu. */
public final class StepViewer extends BaseInteractiveViewer {
  private static final long serialVersionUID = 1;

  public StepViewer() {}

  @Override
  public String getViewerName() {
    return "CNSC atoms";
  }

  @Override
  public void init() {
    ((CNSCStep) getStep()).latest().ifPresent(coded -> add(new Viewer(coded).pages.panel));
    setPreferredSize(Viewer.WINDOW);
  }
}
