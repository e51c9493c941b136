package cnsc.internal.gui;

import static java.util.Objects.requireNonNull;

import cnsc.Encoding;
import cnsc.Units;
import cnsc.internal.form.Widgets;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.HeatMap;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.SharesChart;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import org.jfree.chart.JFreeChart;

/** The pages about one model and its data, for the Explorer and for Knowledge Flow. */
final class Viewer {
  private final JTabbedPane pages = new JTabbedPane();
  private final Map<Component, PicturePane> pictures = new HashMap<>();
  private final AtomsView atoms;
  private final RowView row;
  private final ShapeChooser shapes;
  final JPanel panel;
  private final JButton saveReport;
  private final Background saving = new Background(pages, this::refresh);

  /** With a model of patches, the images' shape, which the user cannot change. */
  private final Optional<ImageShape> fixedShape;

  Viewer(CodedData coded) {
    fixedShape =
        coded
            .model()
            .patches()
            .map(patches -> new ImageShape(patches.width(), patches.height(), false));
    row = new RowView(coded);
    atoms = new AtomsView(coded, this::openRow);
    shapes =
        new ShapeChooser(
            coded.selection().width(), AtomPictures.guessShape(coded.model()), this::redraw);
    addPage("Atoms", atoms.panel, atoms.picture);
    // A patch's atom has no profile over the attributes, and pooled codes have no shares.
    if (fixedShape.isEmpty()) {
      addLazily("Profiles", () -> Profiles.of(coded.model(), coded.model().size()));
      addLazily("Shares", () -> Picture.of(shares(coded)));
    }
    shapes.panel.setVisible(fixedShape.isEmpty());
    addPage("Row", row.panel, row.picture);
    PicturePane classes =
        new PicturePane("With a nominal class, this page shows each class's mean code.");
    Map<String, double[]> means = coded.meanCodeByClass();
    classes.show(means.isEmpty() ? null : Picture.of(HeatMap.of(means)));
    addPage("Classes", classes.scroller, classes);
    addLazily("Loss", () -> Picture.of(Curves.loss(coded.model().history())));
    JTextArea summary = new JTextArea(FilterJob.summary(coded.model()));
    summary.setEditable(false);
    summary.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));

    saveReport =
        Widgets.button(
            "Save HTML...",
            "Save the fit, the atoms and a map of the rows as one web page",
            () -> saveReport(coded));
    pages.addTab(
        "Summary",
        Widgets.beside(new JScrollPane(summary), BorderLayout.NORTH, Widgets.line(saveReport)));
    JButton save =
        Widgets.button(
            "Save picture...",
            "Save this page's picture as PNG, or as SVG if its name ends in .svg. A right click"
                + " saves any other.",
            () -> requireNonNull(pictures.get(pages.getSelectedComponent())).save());
    pages.addChangeListener(
        event -> save.setEnabled(pictures.containsKey(pages.getSelectedComponent())));
    panel =
        Widgets.beside(
            pages,
            BorderLayout.SOUTH,
            Widgets.beside(shapes.panel, BorderLayout.EAST, Widgets.line(save)));
    pages.setTabLayoutPolicy(JTabbedPane.SCROLL_TAB_LAYOUT);
    redraw();
  }

  /** Adds a page, and the picture on it that the button saves. */
  void addPage(String title, JComponent page, PicturePane picture) {
    pages.addTab(title, page);
    pictures.put(page, picture);
  }

  /** The picture is made when its page is first opened. */
  private void addLazily(String title, Supplier<Picture> picture) {
    PicturePane pane = new PicturePane("");
    addPage(title, pane.scroller, pane);
    pages.addChangeListener(
        event -> {
          if (pane.isEmpty() && pane.scroller.equals(pages.getSelectedComponent())) {
            pane.show(picture.get());
          }
        });
  }

  private static JFreeChart shares(CodedData coded) {
    boolean byClass = coded.data().classIndex() >= 0 && coded.data().classAttribute().isNominal();
    SharesChart chart = new SharesChart(coded.model(), coded.data().size());
    int[] rows = IntStream.range(0, coded.data().size()).filter(chart::wants).toArray();
    Encoding shares = coded.encode(coded.model().with(Units.SHARES), rows);
    for (int t = 0; t < rows.length; t++) {
      chart.add(byClass ? coded.label(rows[t]) : "", String.valueOf(rows[t] + 1), shares.code(t));
    }
    return chart.sortedChart();
  }

  private void openRow(int index) {
    row.choose(index);
    pages.setSelectedComponent(row.panel);
  }

  private void redraw() {
    Optional<ImageShape> shape = fixedShape.or(shapes::shape);
    atoms.show(shape);
    row.show(shape);
  }

  private void saveReport(CodedData coded) {
    Optional<ImageShape> shape = shapes.shape();
    Dialogs.save(
        panel,
        "Web pages",
        "html",
        file ->
            saving.run(
                "Save a web page",
                () -> {
                  coded.savePage(shape, file);
                  return file;
                },
                saved -> {}));
  }

  private void refresh() {
    saveReport.setEnabled(!saving.isBusy());
  }
}
