package cnsc.internal.cli;

import cnsc.Rows;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.PassedColumn;
import cnsc.internal.host.HeldRows;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.support.Heap;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * A file's rows in memory, with their class.
 *
 * @param cells each row's class as the file writes it, or null where it is missing
 */
record LabelledRows(Rows rows, Attribute target, List<@Nullable String> cells) {
  /**
   * Whole numbers are taken for labels up to this many distinct ones, which covers digits and most
   * ratings.
   */
  private static final int MOST_NUMBERED_LABELS = 20;

  /** Labels repeat: where they average fewer rows each, the numbers are measurements. */
  private static final int FEWEST_ROWS_PER_LABEL = 3;

  /** What the class is taken for. */
  enum Kind {
    AUTO,
    LABEL,
    NUMBER
  }

  static LabelledRows read(Cache cache, String className) throws IOException {
    int column = cache.passed().stream().map(PassedColumn::name).toList().indexOf(className);
    if (column < 0) {
      throw new IllegalArgumentException(
          "The file has no column '" + className + "' to predict: check --class.");
    }
    HeldRows held = CachedSource.emptyRows(cache);
    List<@Nullable String> cells = new ArrayList<>();
    Row row = new Row();
    cache.forEachBlockButTotals(
        (block, passed) -> {
          if (held.size() == 0) {
            Heap.require(
                cache.rows() * HeldRows.bytesPerRow(cache.width(), meanNonzeros(block)),
                "use fewer rows");
          }
          for (int i = 0; i < block.size(); i++) {
            block.read(i, row);
            held.add(HeldRows.hold(row, cache.width(), block.place(i), block.weight(i)));
            cells.add(passed.get(i).get(column));
          }
        });
    return new LabelledRows(Rows.fromHost(held), cache.passed().get(column).attribute(), cells);
  }

  private static double meanNonzeros(Table block) {
    Row row = new Row();
    double sum = 0;
    for (int i = 0; i < block.size(); i++) {
      block.read(i, row);
      sum += row.nonzeros();
    }
    return sum / block.size();
  }

  /** Whether the class is to be predicted as a number. */
  boolean isNumber(Kind kind) {
    if (kind == Kind.NUMBER && !target.isNumeric()) {
      throw new IllegalArgumentException(
          "The class '" + target.name() + "' holds text: leave out --class-as number.");
    }
    if (kind != Kind.AUTO || !target.isNumeric()) {
      return kind == Kind.NUMBER;
    }
    double[] known = Arrays.stream(numbers()).filter(value -> !Double.isNaN(value)).toArray();
    return Arrays.stream(known).anyMatch(value -> value != Math.rint(value))
        || Arrays.stream(known).distinct().count()
            > Math.min(MOST_NUMBERED_LABELS, known.length / FEWEST_ROWS_PER_LABEL);
  }

  /** Each row's class as a number, or NaN. */
  double[] numbers() {
    return cells.stream()
        .mapToDouble(cell -> cell == null ? Double.NaN : Double.parseDouble(cell))
        .toArray();
  }

  /** The labels: as the file declares them, or else sorted. */
  List<String> classes() {
    if (target.isNominal()) {
      return IntStream.range(0, target.numValues()).mapToObj(target::value).toList();
    }
    Comparator<String> order =
        target.isNumeric()
            ? Comparator.comparingDouble(Double::parseDouble)
            : Comparator.naturalOrder();
    return cells.stream()
        .filter(Objects::nonNull)
        .map(this::label)
        .distinct()
        .sorted(order)
        .toList();
  }

  /** Each row's place in {@link #classes}, or −1. */
  int[] labels() {
    List<String> classes = classes();
    return cells.stream()
        .mapToInt(cell -> cell == null ? -1 : classes.indexOf(label(cell)))
        .toArray();
  }

  /** A number has one label however it is written, as 1, +1 or 1.0. */
  private String label(String cell) {
    return target.isNumeric()
        ? BigDecimal.valueOf(Double.parseDouble(cell)).stripTrailingZeros().toPlainString()
        : cell;
  }
}
