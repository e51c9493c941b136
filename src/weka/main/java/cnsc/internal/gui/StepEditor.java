package cnsc.internal.gui;

import java.awt.Dimension;
import weka.filters.unsupervised.attribute.CNSC;
import weka.gui.PropertySheetPanel;
import weka.gui.knowledgeflow.StepEditorDialog;
import weka.knowledgeflow.steps.CNSCStep;

/** Edits the step with the filter's own property sheet. */
public final class StepEditor extends StepEditorDialog {
  private static final long serialVersionUID = 1;

  private final CNSC edited = new CNSC();

  public StepEditor() {}

  @Override
  protected void layoutEditor() {
    edited.optionTexts().putAll(((CNSCStep) getStepToEdit()).getFilter().optionTexts());
    PropertySheetPanel sheet = Widgets.sheet(edited);
    // At its full height, it would push OK off a small screen.
    sheet.setPreferredSize(new Dimension(480, 480));
    add(sheet);
  }

  @Override
  protected void okPressed() {
    ((CNSCStep) getStepToEdit()).setFilter(edited);
  }
}
