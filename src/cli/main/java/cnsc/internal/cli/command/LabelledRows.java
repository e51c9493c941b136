package cnsc.internal.cli.command;

import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Heap;
import cnsc.spi.HeldRows;
import cnsc.spi.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * A file's rows in memory, with their class.
 *
 * @param cells each row's class as the file writes it, or null where it is missing
 */
record LabelledRows(Rows rows, Attribute target, List<@Nullable String> cells) {
  /** A row's class as a string, and then as a number and a weight. */
  private static final int BYTES_PER_CELL = 96;

  /** What the class is taken for. */
  enum Kind {
    AUTO,
    LABEL,
    NUMBER
  }

  /**
   * Reads all rows.
   *
   * @param sureLabels texts such as NA that are labels, though they may mark a gap
   */
  static LabelledRows read(Cache cache, String className, Set<String> sureLabels)
      throws IOException {
    int column = column(cache, className);
    List<@Nullable String> cells = new ArrayList<>();
    cache.forEachPassed(passed -> cells.add(passed.get(column)));
    Table held = cache.inMemory(rows -> true);
    if (held == null) {
      held = cache.hold(index -> true, passed -> {});
    }
    for (String cell : cache.passed().get(column).isDeclared() ? List.<String>of() : cells) {
      if (cell != null && Numbers.isGap(cell) && !sureLabels.contains(cell)) {
        throw new IllegalArgumentException(
            "In the class '%s', '%s' may be a label or a missing value: give --label '%2$s' or --missing '%2$s'."
                .formatted(className, cell));
      }
    }
    return new LabelledRows(
        Rows.fromHost(held).withGuesses(cache.guesses()),
        cache.passed().get(column).attribute(),
        cells);
  }

  /**
   * Throws unless the rows have room. The learner can check its own needs only once it has the
   * rows, so this refusal adds its estimate for the widest preparation, and names a heap for both.
   */
  static void requireRoom(Cache cache, String className, Kind kind, int atoms, int threads)
      throws IOException {
    double copy = cache.inMemory(all -> true) == null ? cache.bytesPerHeldRow() : 0;
    double rows = cache.rows() * (copy + BYTES_PER_CELL);
    double whileLoading = rows + Math.min(rows, HeldRows.BLOCK_BYTES);
    if (!Heap.has(whileLoading)) {
      double nonzeros = (double) cache.entries() / cache.rows();
      new ClassifierSize(
              classSizes(cache, column(cache, className), kind), cache.width(), Math.max(0, atoms))
          .require(2 * cache.width(), nonzeros, threads, whileLoading);
    }
  }

  /** The number of rows with each label. A class that may be a number is one group. */
  private static int[] classSizes(Cache cache, int column, Kind kind) throws IOException {
    boolean mayBeNumber =
        kind == Kind.NUMBER
            || (kind == Kind.AUTO && cache.passed().get(column).attribute().isNumeric());
    Map<String, Integer> sizes = new HashMap<>();
    cache.forEachPassed(
        cells -> {
          String cell = cells.get(column);
          if (cell != null && !mayBeNumber) {
            sizes.merge(cell, 1, Integer::sum);
          }
        });
    return sizes.isEmpty()
        ? new int[] {Math.toIntExact(cache.rows())}
        : sizes.values().stream().mapToInt(Integer::intValue).toArray();
  }

  private static int column(Cache cache, String className) {
    int column = cache.passed().stream().map(PassedColumn::name).toList().indexOf(className);
    if (column < 0) {
      throw new IllegalArgumentException(
          "The file has no column '" + className + "' to predict: check --class.");
    }
    return column;
  }

  /** What the class is, as far as the option and its spelling tell; AUTO if it must be measured. */
  Kind settle(Kind kind) {
    if (kind == Kind.NUMBER && !target.isNumeric() && !known().allMatch(Numbers::isPlain)) {
      throw new IllegalArgumentException(
          "The class '" + target.name() + "' holds text: leave out --class-as number.");
    }
    if (kind != Kind.AUTO) {
      return kind;
    }
    if (!target.isNumeric()) {
      return Kind.LABEL;
    }
    // Codes such as 1.1 and 1.10 would be one number.
    List<String> labels = classes();
    boolean codes = labels.stream().map(Double::valueOf).distinct().count() < labels.size();
    return codes ? Kind.LABEL : Kind.AUTO;
  }

  /** The number of rows whose class is missing. */
  long unlabelled() {
    return cells.size() - known().count();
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
    Comparator<String> byValue =
        Comparator.comparingDouble(label -> target.isNumeric() ? Double.parseDouble(label) : 0);
    return labelOfCell().values().stream()
        .distinct()
        .sorted(byValue.thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** Each row's place in {@link #classes}, or −1. */
  int[] labels() {
    Map<String, Integer> places = new HashMap<>();
    classes().forEach(label -> places.put(label, places.size()));
    Map<String, String> labels = labelOfCell();
    return cells.stream().mapToInt(cell -> places.getOrDefault(labels.get(cell), -1)).toArray();
  }

  /**
   * Labels are as they are written, but a whole number's spellings, as 1 and 1.0, share the
   * shortest.
   */
  private Map<String, String> labelOfCell() {
    Map<BigDecimal, String> shortest = new TreeMap<>();
    Map<String, String> labels = new HashMap<>();
    Comparator<String> byLength = Comparator.comparingInt(String::length);
    for (String cell : known().distinct().sorted().sorted(byLength).toList()) {
      boolean whole = target.isNumeric() && isWhole(cell);
      labels.put(
          cell, whole ? shortest.computeIfAbsent(new BigDecimal(cell), value -> cell) : cell);
    }
    return labels;
  }

  private static boolean isWhole(String number) {
    return Double.parseDouble(number) % 1 == 0;
  }

  private Stream<String> known() {
    return cells.stream().filter(Objects::nonNull);
  }
}
