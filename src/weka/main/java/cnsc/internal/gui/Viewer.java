package cnsc.internal.gui;

import static java.util.Objects.requireNonNull;

import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.HeatMap;
import cnsc.internal.picture.Picture;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import java.util.HashMap;
import java.util.Map;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;

/** The pages about one model and its data, for the Explorer and for Knowledge Flow. */
final class Viewer {
  private final JTabbedPane pages = new JTabbedPane();
  private final Map<Component, PicturePane> pictures = new HashMap<>();
  private final AtomsView atoms;
  private final RowView row;
  private final ShapeChooser shapes;
  private final JPanel panel;

  Viewer(CodedData coded) {
    row = new RowView(coded);
    atoms = new AtomsView(coded, this::openRow);
    shapes =
        new ShapeChooser(
            coded.selection().width(), AtomPictures.guessShape(coded.model()), this::redraw);
    addPage("Atoms", atoms.component(), atoms.picture());
    addPage("Row", row.component(), row.picture());
    PicturePane classes =
        new PicturePane("With a nominal class, this page shows each class's mean code.");
    Map<String, double[]> means = coded.meanCodeByClass();
    classes.show(means.isEmpty() ? null : Picture.of(HeatMap.of(means)));
    addPage("Classes", classes.component(), classes);
    JTextArea summary = new JTextArea(FilterJob.summary(coded.model()));
    summary.setEditable(false);
    summary.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
    pages.addTab("Summary", new JScrollPane(summary));
    JButton save =
        Widgets.button(
            "Save picture...",
            "Save this page's picture as PNG. A right click saves any other.",
            () -> requireNonNull(pictures.get(pages.getSelectedComponent())).save());
    pages.addChangeListener(
        event -> save.setEnabled(pictures.containsKey(pages.getSelectedComponent())));
    panel =
        Widgets.beside(
            pages,
            BorderLayout.SOUTH,
            Widgets.beside(shapes.component(), BorderLayout.EAST, Widgets.line(save)));
    redraw();
  }

  JComponent component() {
    return panel;
  }

  /** Adds a page, and the picture on it that the button saves. */
  void addPage(String title, JComponent page, PicturePane picture) {
    pages.addTab(title, page);
    pictures.put(page, picture);
  }

  private void openRow(int index) {
    row.choose(index);
    pages.setSelectedComponent(row.component());
  }

  private void redraw() {
    atoms.show(shapes.shape());
    row.show(shapes.shape());
  }
}
