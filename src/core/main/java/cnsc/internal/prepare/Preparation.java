package cnsc.internal.prepare;

import cnsc.spi.Choices.Scale;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/**
 * How a row of attributes becomes a row of the matrix that is factorised: scaled, with each split
 * attribute's negative part in a column of its own behind the others, and in a unit that keeps
 * single precision far from overflow.
 *
 * @param names the attributes' names, or none
 * @param split the attributes that have two columns, ascending; under the scale range, all but
 *     indicators and those that were trimmed away
 * @param unit a power of two, so that dividing by it changes no digit
 * @param zerosAreMissing if so, a prepared row lists exactly its observed columns
 * @param bounds on every rebuilt value, such as the ends of a scale of ratings
 * @param negativeColumn each attribute's second column, or 0; empty if none is split
 */
public record Preparation(
    int attributes,
    List<String> names,
    Scaling scaling,
    int[] split,
    double unit,
    boolean zerosAreMissing,
    Interval bounds,
    int[] negativeColumn,
    Trimming trimming)
    implements Serializable {
  public static Preparation of(
      int attributes,
      List<String> names,
      Scaling scaling,
      int[] split,
      double unit,
      boolean zerosAreMissing,
      Interval bounds) {
    int[] negativeColumn = new int[split.length == 0 ? 0 : attributes];
    for (int s = 0; s < split.length; s++) {
      negativeColumn[split[s]] = attributes + s;
    }
    return new Preparation(
        attributes,
        List.copyOf(names),
        scaling,
        split,
        unit,
        zerosAreMissing,
        bounds,
        negativeColumn,
        Trimming.NONE);
  }

  public Preparation with(Trimming first) {
    return new Preparation(
        attributes, names, scaling, split, unit, zerosAreMissing, bounds, negativeColumn, first);
  }

  /** Leaves a table's rows as they are. */
  public static Preparation none(Table table) {
    return of(table.width(), table.names(), Scaling.NONE, new int[0], 1, false, Interval.ALL);
  }

  public Scale scale() {
    return scaling.scale();
  }

  /** The number of columns of a prepared row. */
  public int width() {
    return attributes + split.length;
  }

  /** Throws unless a table has a column for each attribute. */
  public void requireWidth(Table table) {
    if (table.width() != attributes) {
      throw Refusal.format(
          "The row has %s values and the model codes %s attributes: give one value for each.",
          table.width(), attributes);
    }
  }

  /** A distinct name for each prepared column: the attributes', then "-name" for negative parts. */
  public List<String> columnNames() {
    List<String> all =
        new ArrayList<>(names.isEmpty() ? Naming.numbered("attribute", attributes) : names);
    Set<String> taken = new HashSet<>(all);
    for (int attribute : split) {
      String name = "-" + all.get(attribute);
      while (!taken.add(name)) {
        name = "-" + name;
      }
      all.add(name);
    }
    return all;
  }

  /** The names of the attributes that are left out as constant. */
  public List<String> constantNames() {
    List<String> all = trimming.isNone() ? List.of() : columnNames();
    return Arrays.stream(trimming.constant()).mapToObj(all::get).toList();
  }

  /** Prepares a row in place, and returns the length that it was divided by, or 1. */
  public double apply(Row row) {
    if (zerosAreMissing) {
      row.dropZerosAndGaps();
    }
    double excess = trimming.apply(row);
    if (scale() == Scale.RANGE) {
      return excess * scaling.placeInRanges(row, split);
    }
    double rowLength = excess * scaling.apply(row);
    if (unit != 1) {
      row.divide(unit);
    }
    if (split.length > 0) {
      splitSigns(row);
    }
    return rowLength;
  }

  /**
   * Turns a prepared row back into one attribute's value, given what {@link #apply} returned for
   * it.
   */
  public double undo(IntToDoubleFunction prepared, int attribute, double rowLength) {
    if (trimming.placeOf(attribute) >= 0) {
      return trimming.constants()[trimming.placeOf(attribute)];
    }
    double high = prepared.applyAsDouble(attribute);
    boolean isSplit = split.length > 0 && negativeColumn[attribute] > 0;
    double low = isSplit ? prepared.applyAsDouble(negativeColumn[attribute]) : 0;
    if (scale() == Scale.RANGE) {
      return isSplit
          ? scaling.undoRange(attribute, Math.max(0, high), Math.max(0, low), rowLength)
          : high;
    }
    return bounds.clamp(scaling.undo(attribute, (high - low) * unit, rowLength));
  }

  /**
   * What the scale attributes divides a prepared column by; 1 under the other scales, which do not
   * act on atoms.
   */
  public double atomDivisor(int column) {
    return scale() == Scale.ATTRIBUTES ? scaling.divisors()[attributeOf(column)] : 1;
  }

  /** A value for each attribute: its positive part less its negative part. */
  public double[] joinSigns(double[] prepared) {
    double[] row = Arrays.copyOf(prepared, attributes);
    for (int s = 0; s < split.length; s++) {
      row[split[s]] -= prepared[attributes + s];
    }
    return row;
  }

  private void splitSigns(Row row) {
    int count = row.count();
    if (row.isDense()) {
      row.widen(width());
    }
    for (int t = 0; t < count; t++) {
      int column = negativeColumn[row.column(t)];
      double value = row.value(t);
      if (column > 0 && !(value >= 0)) {
        row.values()[t] = Double.isNaN(value) ? value : 0;
        row.append(column, -value);
      } else if (column > 0 && zerosAreMissing) {
        row.append(column, 0);
      }
    }
  }

  /** The attribute that a prepared column comes from. */
  public int attributeOf(int column) {
    return column < attributes ? column : split[column - attributes];
  }
}
