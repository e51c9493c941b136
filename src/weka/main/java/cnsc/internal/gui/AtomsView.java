package cnsc.internal.gui;

import cnsc.internal.form.Widgets;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import cnsc.internal.picture.Mosaic;
import cnsc.internal.weka.CodedData;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntConsumer;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import weka.core.Utils;

/** The atoms, and under them the rows that use the chosen one most. */
final class AtomsView {
  private static final int TOP_ROWS = 20;
  private static final int ROW_SIDE = 56;
  private static final int LOWER_HEIGHT = 80;

  private final CodedData coded;
  final PicturePane picture = new PicturePane("");
  private final PicturePane rowImages = new PicturePane("");
  private final DefaultTableModel rowLines =
      new DefaultTableModel(
          new String[] {"Row", "Code", "Class", "The atom's attributes in this row"}, 0);
  private final JScrollPane rowTable;
  private final JPanel lower = new JPanel(new BorderLayout());
  final JSplitPane panel = new JSplitPane(JSplitPane.VERTICAL_SPLIT, true, picture.scroller, lower);
  private Optional<ImageShape> shape = Optional.empty();
  private int[] rows = {};
  private int chosen;

  AtomsView(CodedData coded, IntConsumer openRow) {
    this.coded = coded;
    picture.onPick(this::choose);
    rowImages.onPick(tile -> openRow.accept(rows[tile]));
    JTable table = new JTable(rowLines);
    table.setDefaultEditor(Object.class, null);
    table.setDefaultRenderer(Object.class, Widgets.plain(new DefaultTableCellRenderer()));
    table.getColumnModel().getColumn(0).setPreferredWidth(160);
    table.getColumnModel().getColumn(2).setPreferredWidth(160);
    table.getColumnModel().getColumn(3).setPreferredWidth(600);
    if (coded.names().labels().isEmpty()) {
      table.removeColumn(table.getColumnModel().getColumn(2));
    }
    table.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (table.getSelectedRow() >= 0) {
              openRow.accept(rows[table.getSelectedRow()]);
            }
          }
        });
    rowTable = new JScrollPane(table);
    lower.setPreferredSize(new Dimension(0, LOWER_HEIGHT));
    panel.setResizeWeight(0.8);
  }

  void show(Optional<ImageShape> newShape) {
    shape = newShape;
    picture.show(AtomPictures.of(coded.model(), shape));
    lower.removeAll();
    lower.add(shape.isPresent() ? rowImages.scroller : rowTable);
    choose(chosen);
    lower.revalidate();
  }

  private void choose(int atom) {
    chosen = atom;
    String name = coded.model().atomNames().get(atom);
    picture.mark(atom);
    rows = coded.topRows(atom, TOP_ROWS);
    Widgets.titled(
        (rows.length == 0 ? "No row uses " + name : "Rows that use " + name + " most")
            + " (click an atom or a row)",
        lower);
    shape.ifPresentOrElse(this::showImages, this::showLines);
  }

  private void showImages(ImageShape rowShape) {
    double[][] images = Arrays.stream(rows).mapToObj(coded::original).toArray(double[][]::new);
    rowImages.show(
        Mosaic.of(
            rows.length,
            rowShape,
            ROW_SIDE,
            t -> AtomPictures.row(coded.model(), rowShape, images[t], images[t]),
            t -> coded.names().name(rows[t]) + " " + coded.names().label(rows[t])));
  }

  private void showLines() {
    rowLines.setRowCount(0);
    for (int row : rows) {
      rowLines.addRow(
          new Object[] {
            coded.names().name(row),
            Utils.doubleToString(coded.encoding().code(row, chosen), 3),
            coded.names().label(row),
            coded.traits(row, chosen)
          });
    }
  }
}
