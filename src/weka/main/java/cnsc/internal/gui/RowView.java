package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.BarCharts;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import cnsc.internal.picture.Picture;
import cnsc.internal.picture.TableCharts;
import cnsc.internal.weka.CodedData;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;

/** One row beside its rebuild, and its code. */
final class RowView {
  private static final int SIDE = 252;
  private static final int BARS = 14;

  private final CodedData coded;
  private final SpinnerNumberModel number;
  private final JLabel label = Widgets.plain(new JLabel());
  final PicturePane picture = new PicturePane("There are no rows.");
  private final PicturePane code = new PicturePane("");
  final JPanel panel;
  private Optional<ImageShape> shape = Optional.empty();

  RowView(CodedData coded) {
    this.coded = coded;
    number = new SpinnerNumberModel(1, 1, Math.max(1, coded.data().size()), 1);
    number.addChangeListener(event -> show(shape));
    code.scroller.setPreferredSize(new Dimension(0, 140));
    panel =
        Widgets.beside(
            Widgets.beside(picture.scroller, BorderLayout.SOUTH, code.scroller),
            BorderLayout.NORTH,
            Widgets.line(new JLabel("Row"), new JSpinner(number), label));
  }

  void choose(int row) {
    number.setValue(row + 1);
  }

  void show(Optional<ImageShape> newShape) {
    shape = newShape;
    if (coded.data().isEmpty()) {
      return;
    }
    int row = number.getNumber().intValue() - 1;
    double[][] both = {coded.original(row), coded.encoding().rebuilt(row)};
    label.setText(
        Stream.of(coded.names().names(), coded.names().labels())
            .flatMap(Optional::stream)
            .map(a -> a.name() + ": " + coded.data().get(row).toString(a))
            .collect(Collectors.joining(",  ")));
    picture.show(
        shape
            .<Picture>map(
                known ->
                    Mosaic.of(
                        2,
                        known,
                        SIDE,
                        t -> AtomPictures.row(coded.model(), known, both[t], both[0]),
                        List.of("original", "rebuilt")::get))
            .orElseGet(() -> bars(both[0], both[1])));
    code.show(Picture.of(BarCharts.code(coded.uses(row))));
  }

  private Picture bars(double[] original, double[] rebuilt) {
    return TableCharts.suit(coded.model())
        ? new TableCharts(coded.model()).row(original, rebuilt)
        : Picture.of(
            BarCharts.top(
                "The row's largest values",
                coded.selection().names(),
                BARS,
                Map.of("original", original, "rebuilt", rebuilt)));
  }
}
