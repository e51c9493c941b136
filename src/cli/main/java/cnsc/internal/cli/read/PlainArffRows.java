package cnsc.internal.cli.read;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/**
 * Parses ARFF rows of plain numbers and labels, as programs write them, without making a string of
 * each number. All else is left to Weka's reader.
 */
final class PlainArffRows {
  private final Instances structure;
  private final boolean[] numeric;
  private final String lines;
  private final char[] text;
  private final SplitLine split;
  private final int[] columns;
  private final double[] values;
  private int at;
  private boolean plain = true;

  /** Takes whole lines, each of which ends in \\n. */
  PlainArffRows(Instances structure, String lines) {
    this.structure = structure;

    numeric = new boolean[structure.numAttributes()];
    for (int a = 0; a < numeric.length; a++) {
      numeric[a] = structure.attribute(a).type() == Attribute.NUMERIC;
      plain &= numeric[a] || structure.attribute(a).isNominal();
    }
    text = plain ? lines.toCharArray() : new char[0];
    this.lines = lines;
    split = new SplitLine(text, ',');
    columns = new int[numeric.length];
    values = new double[numeric.length];
  }

  boolean hasNext() {
    return plain && at < text.length;
  }

  /** Whether all lines so far were plain. */
  boolean isPlain() {
    return plain;
  }

  /** The next line's row; null if the line is empty or not plain. */
  @Nullable Instance next() {
    if (text[at] == '\n') {
      at++;
      return null;
    }
    Instance row = text[at] == '{' ? sparse() : dense();
    row.setDataset(structure);
    return plain ? row : null;
  }

  private Instance dense() {
    int end = lines.indexOf('\n', at);
    split.cut(at, end);
    plain = split.cells() == numeric.length;
    double[] all = new double[numeric.length];
    for (int a = 0; a < all.length && plain; a++) {
      int whole = split.whole(a);
      all[a] = whole >= 0 && numeric[a] ? whole : value(a, split.offset(a), split.length(a));
    }
    at = end + 1;
    return new DenseInstance(1, all);
  }

  private Instance sparse() {
    int count = 0;
    do {
      int from = ++at;
      int column = 0;
      for (; text[at] >= '0' && text[at] <= '9' && column < numeric.length; at++) {
        column = 10 * column + text[at] - '0';
      }
      plain =
          at > from
              && text[at++] == ' '
              && column < numeric.length
              && (count == 0 || column > columns[count - 1]);
      if (plain) {
        columns[count] = column;
        values[count++] = value(column);
      }
    } while (plain && text[at] == ',');
    plain = plain && text[at++] == '}' && text[at++] == '\n';
    return new SparseInstance(
        1, Arrays.copyOf(values, count), Arrays.copyOf(columns, count), numeric.length);
  }

  /** Reads up to the character that ends a value. */
  private double value(int column) {
    int from = at;
    while (text[at] != ',' && text[at] != '\n' && text[at] != '}') {
      at++;
    }
    return value(column, from, at - from);
  }

  private double value(int column, int from, int length) {
    double value =
        numeric[column]
            ? Numbers.quickly(text, from, length)
            : label(structure.attribute(column), new String(text, from, length));
    plain &= (!Double.isNaN(value) || (length == 1 && text[from] == '?'));
    return value;
  }

  /** The number of a label that needs no quotes, or NaN. */
  private static double label(Attribute attribute, String word) {
    boolean bare = word.chars().allMatch(letter -> letter > ' ' && "'\"%{}?".indexOf(letter) < 0);
    int index = bare ? attribute.indexOfValue(word) : -1;
    return index < 0 ? Double.NaN : index;
  }
}
