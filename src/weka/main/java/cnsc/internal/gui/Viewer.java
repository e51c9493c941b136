package cnsc.internal.gui;

import cnsc.Encoding;
import cnsc.Model;
import cnsc.Units;
import cnsc.internal.form.Widgets;
import cnsc.internal.page.ModelPage;
import cnsc.internal.page.PageData;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.Curves;
import cnsc.internal.picture.HeatMap;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.Profiles;
import cnsc.internal.picture.SharesChart;
import cnsc.internal.picture.TableCharts;
import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.RowNames;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;

/** The pages about one model and its data, for the Explorer and for Knowledge Flow. */
final class Viewer {
  static final Dimension WINDOW = new Dimension(940, 700);

  final Pages pages = new Pages();
  private final AtomsView atoms;
  private final RowView row;
  private final ShapeChooser shapes;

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
    pages.add("Atoms", atoms.panel, atoms.picture);
    // A patch's atom has no profile over the attributes, and pooled codes have no shares.
    if (fixedShape.isEmpty()) {
      pages.addLazily("Profiles", () -> profiles(coded));
      pages.addLazily("Shares", () -> Picture.of(shares(coded)));
    }
    shapes.panel.setVisible(fixedShape.isEmpty());
    pages.add("Row", row.panel, row.picture);
    PicturePane classes =
        new PicturePane("With a nominal class, this page shows each class's mean code.");
    Map<String, double[]> means = coded.meanCodeByClass();
    classes.show(means.isEmpty() ? null : Picture.of(HeatMap.of(means)));
    pages.add("Classes", classes.scroller, classes);
    pages.addLazily("Loss", () -> Picture.of(Curves.loss(coded.model().history())));
    PageButton save = new PageButton(() -> Optional.of(page(coded, shapes.shape())));
    pages.add(
        "Summary",
        Widgets.beside(Pages.text(summary(coded.model())), BorderLayout.NORTH, save.panel));
    pages.footer.add(shapes.panel);
    redraw();
  }

  /** A model's clusters, if it has any, and its summary. */
  static String summary(Model model) {
    return model.clusters().map(clusters -> clusters + "\n").orElse("") + FilterJob.summary(model);
  }

  private static Picture profiles(CodedData coded) {
    Model model = coded.model();
    return TableCharts.suit(model)
        ? new TableCharts(model).profiles(Profiles.titles(model), coded.meanRowByAtom())
        : Profiles.of(model, model.size());
  }

  private static JFreeChart shares(CodedData coded) {
    RowNames names = coded.names();
    SharesChart chart = new SharesChart(coded.model(), coded.data().size());
    int[] rows = IntStream.range(0, coded.data().size()).filter(chart::wants).toArray();
    Encoding shares = coded.encode(coded.model().with(Units.SHARES), rows);
    for (int t = 0; t < rows.length; t++) {
      chart.add(
          names.groups().isPresent() ? names.label(rows[t]) : "",
          names.name(rows[t]),
          shares.code(t));
    }
    return chart.sortedChart();
  }

  private void openRow(int index) {
    row.choose(index);
    pages.tabs.setSelectedComponent(row.panel);
  }

  private void redraw() {
    Optional<ImageShape> shape = fixedShape.or(shapes::shape);
    atoms.show(shape);
    row.show(shape);
  }

  private static PageButton.Page page(CodedData coded, Optional<ImageShape> shape) {
    return (showsNames, file) -> {
      PageData rows = coded.names().forPage(coded.selection(), showsNames);
      ModelPage.save(coded.model(), rows.name(), shape, Optional.of(rows), file);
    };
  }
}
