package cnsc.internal.gui;

import static java.util.Objects.requireNonNull;

import cnsc.internal.form.Widgets;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.Selection;
import java.awt.BorderLayout;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;

/** Lets the user choose the class, and says which attributes will be coded. */
final class AttributeChooser {

  private final JComboBox<String> classes = new JComboBox<>();
  private final JTextArea outcome = Widgets.paragraph(2);
  final JPanel panel =
      Widgets.titled("Attributes", Widgets.beside(outcome, BorderLayout.NORTH, classes));
  private final Supplier<FilterJob> job;
  private @Nullable Instances data;

  /** The name of the class, which a filter may move or remove; null for no class. */
  private @Nullable String className;

  AttributeChooser(Supplier<FilterJob> job, Runnable onChange) {
    this.job = job;
    classes.setRenderer(Widgets.plain(new DefaultListCellRenderer()));
    // Without a prototype, Swing measures every name.
    classes.setPrototypeDisplayValue("Class: (Nom) a name");
    classes.setToolTipText(
        "The class is never coded. The option attributeIndices leaves out other attributes.");
    classes.addActionListener(
        event -> {
          className = classIndex() < 0 ? null : requireNonNull(data).attribute(classIndex()).name();
          refresh();
          onChange.run();
        });
  }

  /**
   * Unless the data names its class, the class keeps its name. If no attribute has that name,
   * filtered data has no class, and other data has the last attribute, as in Preprocess.
   */
  void setData(Instances newData) {
    boolean filtered = data != null && (isFiltered(newData, data) || isFiltered(data, newData));
    String kept = className;
    Attribute named = kept == null ? null : newData.attribute(kept);
    int unnamed = filtered ? -1 : newData.numAttributes() - 1;
    int chosen =
        newData.classIndex() >= 0 ? newData.classIndex() : named == null ? unnamed : named.index();
    data = newData;
    Stream<String> names =
        IntStream.range(0, newData.numAttributes())
            .mapToObj(newData::attribute)
            .map(a -> "Class: (" + Attribute.typeToStringShort(a) + ") " + a.name());
    classes.setModel(
        new DefaultComboBoxModel<>(
            Stream.concat(Stream.of("No class"), names).toArray(String[]::new)));
    classes.setSelectedIndex(chosen + 1);
    if (chosen < 0) {
      // Undo may bring the class back.
      className = kept;
    }
  }

  /** Weka's filters append a hyphen and their own name to the relation's. */
  private static boolean isFiltered(Instances output, Instances input) {
    return output.relationName().startsWith(input.relationName() + "-weka.");
  }

  int classIndex() {
    return classes.getSelectedIndex() - 1;
  }

  boolean hasData() {
    return data != null;
  }

  /** A copy with the chosen class, which later edits in Preprocess do not reach. */
  Instances data() {
    Instances copy = new Instances(requireNonNull(data));
    copy.setClassIndex(classIndex());
    return copy;
  }

  void refresh() {
    try {
      outcome.setText(data == null ? "" : describe(data()));
    } catch (Exception e) {
      outcome.setText(e.getMessage());
      outcome.setCaretPosition(0);
    }
  }

  private String describe(Instances header) throws Exception {
    Selection coded = job.get().training(header).selection();
    Function<IntPredicate, String> named =
        chosen ->
            some(
                IntStream.range(0, header.numAttributes())
                    .filter(chosen)
                    .mapToObj(a -> header.attribute(a).name())
                    .toList());
    return "Coded: "
        + named.apply(coded::codes)
        + "\nPassed through: "
        + named.apply(a -> !coded.codes(a));
  }

  private static String some(List<String> names) {
    String more = names.size() > 1 ? " and " + (names.size() - 1) + " more" : "";
    return names.isEmpty() ? "none" : names.get(0) + more;
  }
}
