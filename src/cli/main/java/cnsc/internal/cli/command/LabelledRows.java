package cnsc.internal.cli.command;

import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Heap;
import cnsc.spi.HeldRows;
import cnsc.spi.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** A row's class as a string, and then as a number and a weight. */
  private static final int BYTES_PER_CELL = 96;

  /**
   * The learner's copy of sparse rows may be dense, and then takes up to this many times their
   * room.
   */
  private static final double PREPARED_PER_HELD = 3.4;

  /** The most atoms that a classifier chooses by itself, and what its regression on them takes. */
  private static final int MOST_ATOMS = 2000;

  private static final double REGRESSION_BYTES = 250 << 20;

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
    requireRoom(cache);
    HeldRows held = CachedSource.emptyRows(cache);
    List<@Nullable String> cells = new ArrayList<>();
    Row row = new Row();
    cache.forEachBlockButTotals(
        (block, passed) -> {
          for (int i = 0; i < block.size(); i++) {
            block.read(i, row);
            held.add(HeldRows.hold(row, cache.width(), block.place(i), block.weight(i)));
            cells.add(passed.get(i).get(column));
          }
        });
    return new LabelledRows(Rows.fromHost(held), cache.passed().get(column).attribute(), cells);
  }

  /**
   * Throws unless the rows have room. The learner checks its own needs only once it has the rows,
   * so this refusal adds the most that those can be, and names a heap that suffices.
   */
  private static void requireRoom(Cache cache) {
    double rows = cache.rows() * (cache.bytesPerHeldRow() + BYTES_PER_CELL);
    if (!Heap.has(rows + Math.min(rows, HeldRows.BLOCK_BYTES))) {

      double atoms = 2.0 * Double.BYTES * cache.width() * Math.min(cache.rows(), MOST_ATOMS);
      Heap.require((1 + PREPARED_PER_HELD) * rows + atoms + REGRESSION_BYTES, "use fewer rows");
    }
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
    Map<String, Integer> places = new HashMap<>();
    classes().forEach(label -> places.put(label, places.size()));
    return cells.stream()
        .mapToInt(cell -> cell == null ? -1 : places.getOrDefault(label(cell), -1))
        .toArray();
  }

  /** A number has one label however it is written, as 1, +1 or 1.0. */
  private String label(String cell) {
    return target.isNumeric()
        ? BigDecimal.valueOf(Double.parseDouble(cell)).stripTrailingZeros().toPlainString()
        : cell;
  }
}
