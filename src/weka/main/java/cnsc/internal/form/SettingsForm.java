package cnsc.internal.form;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.beans.PropertyDescriptor;
import java.beans.PropertyEditor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.gui.PropertyDialog;
import weka.gui.PropertySheetPanel;
import weka.gui.beans.GOECustomizer;

/**
 * A scheme's dialog: the few settings that matter, and under them the rest in tabs. It edits the
 * scheme in place.
 */
public final class SettingsForm extends JPanel implements GOECustomizer {
  private static final long serialVersionUID = 1;

  /** The settings that are always in view, of which each scheme has some. */
  private static final String FIRST = "numClusters assign atoms sparsity scale seed";

  /** Those of the classifier, which uses the sparsity only where it learns atoms. */
  private static final String FIRST_OF_CLASSIFIER = "atoms ids saveModel loadModel";

  private static final List<Group> GROUPS =
      List.of(
          new Group(
              "Data",
              "What is coded, and how its values are read",
              "attributeIndices invertSelection nominal scale ids totals negative zeros absent"),
          new Group(
              "Fit",
              "What kind of atoms to learn",
              "loss sparsity sparsityAs atomSparsity signed pure restarts consensus seed"),
          new Group(
              "Search",
              "What the classifier chooses by itself unless it is given",
              "compare gamma ridge"),
          new Group(
              "Images",
              "For rows that are images: learning from their patches",
              "patch image pool noise"),
          new Group(
              "Output", "What is written for each row", "emit append units names cosine intervals"),
          new Group(
              "Known atoms",
              "Atoms that you give, to keep or to start from",
              "dictionary select extraAtoms initialAtoms fixed"),
          new Group(
              "Files",
              "Saving, loading and updating a model",
              "saveModel exportAtoms overwrite loadModel update forget"),
          new Group(
              "Speed",
              "How much work the fit does",
              "iterations tolerance numExecutionSlots solver compression kd kn sketchWidth"));

  private record Group(String title, String tip, String properties) {}

  private transient @Nullable Object scheme;
  private transient Runnable onChange = () -> {};

  public SettingsForm() {
    super(new BorderLayout(0, 6));
  }

  /** A form that scrolls, for a place outside Weka's dialog. */
  public static JScrollPane scrolling(Object scheme, Runnable onChange) {
    SettingsForm form = new SettingsForm();
    form.onChange = onChange;
    form.setObject(scheme);
    JScrollPane scroller =
        new JScrollPane(
            form, JScrollPane.VERTICAL_SCROLLBAR_AS_NEEDED, JScrollPane.HORIZONTAL_SCROLLBAR_NEVER);
    /* A preferred width of 0 makes the form as wide as its room. */
    form.setPreferredSize(new Dimension(0, form.getPreferredSize().height));
    scroller.setBorder(BorderFactory.createEmptyBorder());
    scroller.getVerticalScrollBar().setUnitIncrement(Widgets.SCROLL_STEP);
    return scroller;
  }

  @Override
  public void setObject(Object edited) {
    scheme = edited;
    Map<String, PropertyDescriptor> left = new LinkedHashMap<>();
    SchemeBeanInfo.settings(edited.getClass())
        .map(setting -> SchemeBeanInfo.forDialog(setting, edited.getClass()))
        .forEach(setting -> left.put(setting.getName(), setting));
    removeAll();
    add(
        fields(edited, take(edited instanceof Classifier ? FIRST_OF_CLASSIFIER : FIRST, left)),
        BorderLayout.NORTH);
    JTabbedPane tabs = new JTabbedPane();
    for (Group group : GROUPS) {
      List<PropertyDescriptor> members = take(group.properties(), left);
      if (!members.isEmpty()) {
        tabs.addTab(group.title(), null, fields(edited, members), group.tip());
      }
    }
    tabs.addTab(
        "Other", null, fields(edited, List.copyOf(left.values())), "Weka's general settings");
    add(tabs);
  }

  /** Weka's dialogs keep their edits when the window is closed, as after OK. */
  @Override
  public void addNotify() {
    super.addNotify();
    if (getTopLevelAncestor() instanceof PropertyDialog dialog) {
      PropertyEditor editor = dialog.getEditor();
      dialog.addWindowListener(
          new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
              /* The button Open... replaces this form, which must then not set its scheme. */
              if (SwingUtilities.getAncestorOfClass(PropertySheetPanel.class, SettingsForm.this)
                  != null) {
                editor.setValue(scheme);
              }
            }
          });
    }
  }

  /**
   * Weka does not listen to a customizer, and a wrapper such as FilteredClassifier holds a copy of
   * the scheme until the editor announces a new one.
   */
  @Override
  public void closingOK() {
    if (getTopLevelAncestor() instanceof PropertyDialog dialog) {
      dialog.getEditor().setValue(scheme);
    }
  }

  /** Weka's editor restores its own backup. */
  @Override
  public void closingCancel() {}

  /** Weka's dialog never calls this. */
  @Override
  public void setModifiedListener(ModifyListener listener) {}

  /** The form has no buttons of its own. */
  @Override
  public void dontShowOKCancelButtons() {}

  private static List<PropertyDescriptor> take(String names, Map<String, PropertyDescriptor> left) {
    return Arrays.stream(names.split(" ")).map(left::remove).filter(Objects::nonNull).toList();
  }

  private JPanel fields(Object edited, List<PropertyDescriptor> properties) {
    JPanel lines = new JPanel(new GridBagLayout());
    GridBagConstraints place = new GridBagConstraints();
    place.insets = new Insets(1, 4, 1, 4);
    place.fill = GridBagConstraints.HORIZONTAL;
    for (PropertyDescriptor property : properties) {
      SettingField field = new SettingField(edited, property, onChange);
      JLabel label = new JLabel(property.getName(), JLabel.RIGHT);
      JComponent view = field.component();
      label.setLabelFor(view);
      label.setToolTipText(view.getToolTipText());
      place.gridy++;
      place.weightx = 0;
      lines.add(label, place);
      place.weightx = 1;
      lines.add(view, place);
    }
    JPanel page = new JPanel(new BorderLayout());
    page.setBorder(BorderFactory.createEmptyBorder(3, 0, 3, 0));
    page.add(lines, BorderLayout.NORTH);
    return page;
  }
}
