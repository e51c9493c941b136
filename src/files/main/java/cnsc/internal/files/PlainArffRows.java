package cnsc.internal.files;

import java.util.Arrays;
import java.util.BitSet;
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
  private final int width;

  /** The nominal attributes, and the place after the last attribute. */
  private final BitSet nominal = new BitSet();

  private final String lines;
  private final SplitLine split = new SplitLine(',');
  private final int[] columns;
  private final double[] values;
  private int lineStart;
  private char[] text = {};
  private int at;
  private boolean plain = true;

  /** Takes whole lines, each of which ends in \\n. */
  PlainArffRows(Instances structure, String lines) {
    this.structure = structure;
    width = structure.numAttributes();
    for (int a = 0; a < width; a++) {
      nominal.set(a, structure.attribute(a).isNominal());
      plain &= nominal.get(a) || structure.attribute(a).type() == Attribute.NUMERIC;
    }
    nominal.set(width);
    this.lines = lines;
    columns = new int[width];
    values = new double[width];
  }

  boolean hasNext() {
    return plain && lineStart < lines.length();
  }

  /** Whether all lines so far were plain. */
  boolean isPlain() {
    return plain;
  }

  /** The next line's row; null if the line is empty or not plain. */
  @Nullable Instance next() {
    int end = lines.indexOf('\n', lineStart);
    split.cut(lines, lineStart, end);
    lineStart = end + 1;
    text = split.text();
    at = SplitLine.START;
    if (text[at] == '\n') {
      return null;
    }
    Instance row = text[at] == '{' ? sparse() : dense();
    row.setDataset(structure);
    return plain ? row : null;
  }

  private Instance dense() {
    plain = split.cells() == width;
    double[] all = new double[width];
    int a = 0;
    int endOfNumbers = -1;
    while (plain && a < width) {
      endOfNumbers = a > endOfNumbers ? nominal.nextSetBit(a) : endOfNumbers;
      a = split.readWholes(a, endOfNumbers, all);
      if (a < width) {
        all[a] = value(a, split.offset(a), split.length(a));
        a++;
      }
    }
    return new DenseInstance(1, all);
  }

  private Instance sparse() {
    int count = 0;
    do {
      int from = ++at;
      int column = 0;
      for (; text[at] >= '0' && text[at] <= '9' && column < width; at++) {
        column = 10 * column + text[at] - '0';
      }
      plain =
          at > from
              && text[at++] == ' '
              && column < width
              && (count == 0 || column > columns[count - 1]);
      if (plain) {
        columns[count] = column;
        values[count++] = value(column);
      }
    } while (plain && text[at] == ',');
    plain = plain && text[at++] == '}' && text[at++] == '\n';
    return new SparseInstance(
        1, Arrays.copyOf(values, count), Arrays.copyOf(columns, count), width);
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
        nominal.get(column)
            ? label(structure.attribute(column), new String(text, from, length))
            : Numbers.quickly(text, from, length);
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
