package cnsc.internal.weka.steady;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.JDKRandomGenerator;
import org.apache.commons.math3.util.MathArrays;

/** The changes that a person would call harmless. */
enum Change {
  ROW_ORDER,
  COLUMN_ORDER,
  EVERY_ROW_TWICE,
  ONE_MORE_ROW,
  ONE_MORE_COLUMN,
  FRACTIONAL_CELL,
  NEGATIVE_CELL,
  HUGE_CELL,
  LARGE_ROW,
  CONSTANT_COLUMN,
  ROUNDED,
  TIMES_098,
  OTHER_SEED,
  OTHER_UNIT;

  /** The column that gets an odd cell, or another unit. */
  private static final int ODD_COLUMN = 4;

  boolean suits(Kind kind) {
    return switch (this) {
      case FRACTIONAL_CELL, NEGATIVE_CELL, HUGE_CELL, LARGE_ROW, TIMES_098 -> kind != Kind.NOMINAL;
      case ROUNDED -> kind == Kind.MIXED || kind == Kind.SPECTRA;
      case OTHER_UNIT -> kind == Kind.MIXED;
      default -> true;
    };
  }

  Trial apply(Kind kind, int rows, int width) {
    Trial trial =
        Trial.of(kind, rows, width, this == ONE_MORE_ROW ? 1 : 0, this == ONE_MORE_COLUMN ? 1 : 0);
    Sheet training = trial.training();
    return switch (this) {
      case ONE_MORE_ROW, ONE_MORE_COLUMN -> trial;
      case ROW_ORDER -> trial.withTraining(training.rows(sortedByGroup(training)));
      case COLUMN_ORDER -> trial.map(sheet -> sheet.columns(shuffled(width)));
      case EVERY_ROW_TWICE ->
          trial.withTraining(
              training.rows(IntStream.range(0, 2 * rows).map(i -> i % rows).toArray()));
      case FRACTIONAL_CELL -> withCell(trial, 0.5);
      case NEGATIVE_CELL -> withCell(trial, -1);
      case HUGE_CELL -> withCell(trial, 1000 * largestInOddColumn(training));
      case LARGE_ROW -> {
        MathArrays.scaleInPlace(25, training.values()[rows / 2]);
        yield trial;
      }
      case CONSTANT_COLUMN ->
          trial.map(sheet -> sheet.columns(IntStream.range(-1, width).toArray()));
      case ROUNDED -> trial.map(sheet -> sheet.mapValues(Change::rounded));
      case TIMES_098 -> trial.map(sheet -> sheet.mapValues(value -> 0.98 * value));
      case OTHER_SEED -> new Trial(training, trial.test(), 2);
      case OTHER_UNIT -> trial.map(Change::withOneColumnInThousandths);
    };
  }

  private static Trial withCell(Trial trial, double value) {
    trial.training().values()[trial.training().size() / 2][ODD_COLUMN] = value;
    return trial;
  }

  private static double largestInOddColumn(Sheet sheet) {
    return Arrays.stream(sheet.values())
        .mapToDouble(row -> row[ODD_COLUMN])
        .filter(Double::isFinite)
        .reduce(1, Math::max);
  }

  private static Sheet withOneColumnInThousandths(Sheet sheet) {
    Sheet changed = sheet.copy();
    Arrays.stream(changed.values()).forEach(row -> row[ODD_COLUMN] *= 1000);
    return changed;
  }

  /** To three significant digits, as a spreadsheet might show it. */
  private static double rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue();
  }

  private static int[] sortedByGroup(Sheet sheet) {
    return IntStream.range(0, Kind.GROUPS)
        .flatMap(g -> IntStream.of(shuffled(sheet.size())).filter(i -> sheet.group(i) == g))
        .toArray();
  }

  private static int[] shuffled(int size) {
    int[] order = MathArrays.natural(size);
    MathArrays.shuffle(order, new JDKRandomGenerator(1));
    return order;
  }
}
