package cnsc.internal.data;

import cnsc.Options.Compression;
import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.Options.Signed;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.stream.IntStream;

/** Reads the training rows with care, to decide how they are prepared. */
final class Survey {
  private final Table table;
  private final Settings settings;
  private final double[] largest;
  private final boolean[] negative;

  private final float[] weights;
  private boolean foundGaps;

  Survey(Table table, float[] weights, Settings settings) {
    this.table = table;
    this.weights = weights;
    this.settings = settings;
    largest = new double[table.width()];
    negative = new boolean[table.width()];
    findExtremes();
  }

  boolean foundGaps() {
    return foundGaps;
  }

  Preparation preparation() {
    boolean byAttribute = settings.get(Setting.SCALE) == Scale.ATTRIBUTES;
    double[] divisors = byAttribute ? rootMeanSquares() : new double[0];
    double greatest = largest[Vectors.largest(largest)];
    boolean ownUnit = settings.get(Setting.SCALE) == Scale.NONE && greatest > 0;
    double unit = ownUnit ? Math.scalb(1.0, Math.getExponent(greatest)) : 1;
    int[] split = IntStream.range(0, table.width()).filter(a -> negative[a]).toArray();
    return new Preparation(
        table.width(), table.names(), settings.get(Setting.SCALE), divisors, split, unit);
  }

  /** Whether negative training values stay as they are. */
  static boolean keepsNegatives(Settings settings) {
    return settings.get(Setting.NEGATIVE) == Negative.KEEP
        || settings.get(Setting.SIGNED) != Signed.NONE;
  }

  private void findExtremes() {
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      row.requireFinite(table, i);
      for (int t = 0; t < row.count(); t++) {
        if (Double.isNaN(row.value(t))) {
          noteGap(i, row.column(t));
        } else if (weights[i] > 0) {
          note(i, row.column(t), row.value(t));
        }
      }
    }
  }

  private void noteGap(int index, int column) {
    if (!foundGaps && settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN) {
      throw new IllegalArgumentException(
          "The value in "
              + table.describeCell(index, column)
              + " is missing, which gaussian compression cannot handle: set compression to auto.");
    }
    foundGaps = true;
  }

  private void note(int index, int column, double value) {
    if (Math.abs(value) > largest[column]) {
      largest[column] = Math.abs(value);
    }
    if (value < 0 && !negative[column] && !keepsNegatives(settings)) {
      if (settings.get(Setting.NEGATIVE) == Negative.ERROR) {
        throw new IllegalArgumentException(
            "The value in "
                + table.describeCell(index, column)
                + " is negative ("
                + value
                + "): set negative to split or keep.");
      }
      negative[column] = true;
    }
  }

  /** Of each attribute's observed values; 1 where all are zero. */
  private double[] rootMeanSquares() {
    double[] squares = new double[table.width()];
    double[] missingWeight = new double[table.width()];
    double totalWeight = 0;
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      totalWeight += weights[i];
      for (int t = 0; t < row.count() && weights[i] > 0; t++) {
        int column = row.column(t);
        if (Double.isNaN(row.value(t))) {
          missingWeight[column] += weights[i];
        } else if (row.value(t) != 0) {
          double ratio = row.value(t) / largest[column];
          squares[column] += weights[i] * ratio * ratio;
        }
      }
    }
    for (int a = 0; a < squares.length; a++) {
      squares[a] =
          squares[a] > 0
              ? largest[a] * Math.sqrt(squares[a] / (totalWeight - missingWeight[a]))
              : 1;
    }
    return squares;
  }
}
