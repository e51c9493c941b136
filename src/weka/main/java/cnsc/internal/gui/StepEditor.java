package cnsc.internal.gui;

import cnsc.internal.form.SettingsForm;
import java.awt.Dimension;
import javax.swing.JScrollPane;
import weka.filters.unsupervised.attribute.CNSC;
import weka.gui.knowledgeflow.StepEditorDialog;
import weka.knowledgeflow.steps.CNSCStep;

/** Edits the step with the filter's own form. */
public final class StepEditor extends StepEditorDialog {
  private static final long serialVersionUID = 1;

  private final CNSC edited = new CNSC();

  public StepEditor() {}

  @Override
  protected void layoutEditor() {
    edited.optionTexts().putAll(((CNSCStep) getStepToEdit()).getFilter().optionTexts());
    JScrollPane form = SettingsForm.scrolling(edited, () -> {});
    form.setPreferredSize(new Dimension(480, 400));
    add(form);
  }

  @Override
  protected void okPressed() {
    ((CNSCStep) getStepToEdit()).setFilter(edited);
  }
}
