package cnsc.internal.data;

import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Naming;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How a row of attributes becomes a row of the matrix that is factorised: scaled, with each split
 * attribute's negative part in a column of its own behind the others, and in a unit that keeps
 * single precision far from overflow.
 */
public final class Preparation implements Serializable {
  private static final long serialVersionUID = 1;

  private final int attributes;
  private final String[] names;
  private final Scale scale;
  private final double[] divisors;
  private final int[] split;
  private final double unit;
  private final int[] negativeColumn;

  /**
   * Creates one from its parts.
   *
   * @param names the attributes' names, or none
   * @param divisors one for each attribute if those are scaled, else none
   * @param split the attributes that have two columns, ascending
   * @param unit a power of two, so that dividing by it changes no digit
   */
  public Preparation(
      int attributes,
      List<String> names,
      Scale scale,
      double[] divisors,
      int[] split,
      double unit) {
    this.attributes = attributes;
    this.names = names.toArray(String[]::new);
    this.scale = scale;
    this.divisors = divisors;
    this.split = split;
    this.unit = unit;
    negativeColumn = new int[split.length == 0 ? 0 : attributes];
    for (int s = 0; s < split.length; s++) {
      negativeColumn[split[s]] = attributes + s;
    }
  }

  /** Leaves a table's rows as they are. */
  public static Preparation none(Table table) {
    return new Preparation(table.width(), table.names(), Scale.NONE, new double[0], new int[0], 1);
  }

  public int attributes() {
    return attributes;
  }

  public List<String> names() {
    return Collections.unmodifiableList(Arrays.asList(names));
  }

  public Scale scale() {
    return scale;
  }

  public double[] divisors() {
    return divisors.clone();
  }

  public int[] split() {
    return split.clone();
  }

  public double unit() {
    return unit;
  }

  /** The number of columns of a prepared row. */
  public int width() {
    return attributes + split.length;
  }

  /** A distinct name for each prepared column: the attributes', then "-name" for negative parts. */
  public List<String> columnNames() {
    List<String> all =
        new ArrayList<>(names.length > 0 ? names() : Naming.numbered("attribute", attributes));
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

  /** Prepares a row in place, and returns the length that it was divided by, or 1. */
  public double apply(Row row) {
    double rowLength = rescale(row);
    if (unit != 1) {
      divide(row, unit);
    }
    if (split.length > 0) {
      splitSigns(row);
    }
    return rowLength;
  }

  /** Turns a prepared row back into attributes, given what {@link #apply} returned for it. */
  public double[] undo(double[] prepared, double rowLength) {
    double[] row = joinSigns(prepared);
    for (int a = 0; a < attributes; a++) {
      double value = row[a] * unit * (scale == Scale.ATTRIBUTES ? divisors[a] : rowLength);
      row[a] = scale == Scale.LOG_ROWS ? Math.copySign(Math.expm1(Math.abs(value)), value) : value;
    }
    return row;
  }

  /** A value for each attribute: its positive part less its negative part. */
  public double[] joinSigns(double[] prepared) {
    double[] row = Arrays.copyOf(prepared, attributes);
    for (int s = 0; s < split.length; s++) {
      row[split[s]] -= prepared[attributes + s];
    }
    return row;
  }

  private double rescale(Row row) {
    double[] values = row.values();
    if (scale == Scale.NONE) {
      return 1;
    }
    if (scale == Scale.ATTRIBUTES) {
      for (int t = 0; t < row.count(); t++) {
        values[t] /= divisors[row.column(t)];
      }
      return 1;
    }
    if (scale == Scale.LOG_ROWS) {
      for (int t = 0; t < row.count(); t++) {
        values[t] = Math.copySign(StrictMath.log1p(Math.abs(values[t])), values[t]);
      }
    }
    double length = row.length();
    if (length > 0 && length < Double.POSITIVE_INFINITY) {
      divide(row, length);
    }
    return length;
  }

  private static void divide(Row row, double divisor) {
    double[] values = row.values();
    for (int t = 0; t < row.count(); t++) {
      values[t] /= divisor;
    }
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
      }
    }
  }
}
