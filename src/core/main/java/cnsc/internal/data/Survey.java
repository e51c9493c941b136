package cnsc.internal.data;

import cnsc.internal.host.Choices.Compression;
import cnsc.internal.host.Choices.Negative;
import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Choices.Signed;
import cnsc.internal.host.Refusal;
import cnsc.internal.host.Row;
import cnsc.internal.host.Setting;
import cnsc.internal.host.Table;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.options.Settings;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums over the training rows that decide how they are prepared. Those of two parts can be merged.
 */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1;

  /** What the options say of preparing rows. */
  public record Rules(Scale scale, Negative negative, boolean allowsGaps) implements Serializable {
    public static Rules of(Settings settings) {
      return new Rules(
          settings.get(Setting.SCALE),
          settings.get(Setting.SIGNED) == Signed.NONE
              ? settings.get(Setting.NEGATIVE)
              : Negative.KEEP,
          settings.get(Setting.COMPRESSION) != Compression.GAUSSIAN);
    }
  }

  private final Rules rules;
  private final double[] largest;

  /**
   * Each column's weighted squares, in units of its largest value, so that they cannot overflow.
   */
  private final double[] squares;

  private final double[] missingWeight;
  private final boolean[] negative;
  private long rows;
  private long nonzeros;
  private double weight;
  private boolean foundGaps;

  public Survey(int width, Rules rules) {
    this.rules = rules;
    largest = new double[width];
    squares = new double[width];
    missingWeight = new double[width];
    negative = new boolean[width];
  }

  public static Survey of(Table table, Settings settings) {
    Survey survey = new Survey(table.width(), Rules.of(settings));
    survey.add(table);
    return survey;
  }

  /** Adds rows. A value or weight that cannot be used throws an error that names its place. */
  public void add(Table table) {
    Row row = new Row();
    for (int i = 0; i < table.size(); i++) {
      Workers.stopIfInterrupted();
      table.read(i, row);
      row.requireFinite(table, i);
      double rowWeight = table.checkedWeight(i);
      for (int t = 0; t < row.count(); t++) {
        double value = row.value(t);
        if (Double.isNaN(value)) {
          noteGap(table, i, row.column(t));
        } else if (value != 0 && rowWeight > 0) {
          addSquares(row.column(t), Math.abs(value), rowWeight);
          if (value < 0) {
            noteNegative(table, i, row.column(t), value);
          }
        }
      }
      rows++;
      nonzeros += row.nonzeros();
      weight += rowWeight;
    }
  }

  public void merge(Survey other) {
    for (int c = 0; c < largest.length; c++) {
      if (other.largest[c] > 0) {
        addSquares(c, other.largest[c], other.squares[c]);
      }
      missingWeight[c] += other.missingWeight[c];
      negative[c] |= other.negative[c];
    }
    rows += other.rows;
    nonzeros += other.nonzeros;
    weight += other.weight;
    foundGaps |= other.foundGaps;
  }

  public long rows() {
    return rows;
  }

  public long nonzeros() {
    return nonzeros;
  }

  public double weight() {
    return weight;
  }

  public boolean foundGaps() {
    return foundGaps;
  }

  public Preparation preparation(List<String> names) {
    double[] divisors =
        rules.scale() == Scale.ATTRIBUTES
            ? IntStream.range(0, largest.length).mapToDouble(this::rootMeanSquare).toArray()
            : new double[0];
    int[] split = IntStream.range(0, largest.length).filter(c -> negative[c]).toArray();
    return new Preparation(largest.length, names, rules.scale(), divisors, split, unit());
  }

  /** ‖X‖² of the prepared rows. Where rows are scaled, it counts empty ones as if they were not. */
  public double energy() {
    double unit = unit();
    IntStream used = IntStream.range(0, largest.length).filter(c -> squares[c] > 0);
    return switch (rules.scale()) {
      case NONE -> used.mapToDouble(c -> squares[c] * Math.pow(largest[c] / unit, 2)).sum();
      case ATTRIBUTES -> used.mapToDouble(c -> weight - missingWeight[c]).sum();
      case ROWS, LOG_ROWS -> weight;
    };
  }

  private double unit() {
    double greatest = largest[Vectors.largest(largest)];
    return rules.scale() == Scale.NONE && greatest > 0
        ? Math.scalb(1.0, Math.getExponent(greatest))
        : 1;
  }

  /** Of an attribute's observed values; 1 if all are zero. */
  private double rootMeanSquare(int column) {
    return squares[column] > 0
        ? largest[column] * Math.sqrt(squares[column] / (weight - missingWeight[column]))
        : 1;
  }

  private void addSquares(int column, double size, double times) {
    if (size > largest[column]) {
      squares[column] *= Math.pow(largest[column] / size, 2);
      largest[column] = size;
    }
    double ratio = size / largest[column];
    squares[column] += times * ratio * ratio;
  }

  private void noteGap(Table table, int index, int column) {
    if (!rules.allowsGaps()) {
      throw new Refusal(
          "The value in "
              + table.describeCell(index, column)
              + " is missing, which gaussian compression cannot handle: set ",
          Setting.COMPRESSION,
          " to auto.");
    }
    foundGaps = true;
    missingWeight[column] += table.weight(index);
  }

  private void noteNegative(Table table, int index, int column, double value) {
    if (rules.negative() == Negative.ERROR) {
      throw new Refusal(
          "The value in "
              + table.describeCell(index, column)
              + " is negative ("
              + value
              + "): set ",
          Setting.NEGATIVE,
          " to split or keep.");
    }
    negative[column] = rules.negative() == Negative.SPLIT;
  }
}
