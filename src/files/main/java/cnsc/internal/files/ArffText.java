package cnsc.internal.files;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;

/**
 * Writes ARFF that reads back as it was. Weka's own text has the digits and the minus sign of the
 * locale, and leaves control characters unquoted.
 */
public final class ArffText {
  private ArffText() {}

  /** All that stands above the rows. */
  public static String header(Instances data) {
    return "@relation " + quote(data.relationName()) + "\n\n" + attributes(data) + "\n@data\n";
  }

  /**
   * A name or a text as one token. Within quotes, Weka's reader takes any control character but a
   * line's end.
   */
  public static String quote(String text) {
    if (text.chars().allMatch(letter -> letter >= ' ' || "\t\n\r".indexOf(letter) >= 0)) {
      return Utils.quote(text);
    }
    return "'"
        + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r")
        + "'";
  }

  private static String attributes(Instances data) {
    return IntStream.range(0, data.numAttributes())
        .mapToObj(a -> declaration(data.attribute(a)))
        .collect(Collectors.joining());
  }

  private static String declaration(Attribute attribute) {
    String name = quote(attribute.name());
    String weight = attribute.weight() == 1 ? "" : " {" + attribute.weight() + "}";
    String type =
        switch (attribute.type()) {
          case Attribute.NOMINAL ->
              IntStream.range(0, attribute.numValues())
                      .mapToObj(label -> quote(attribute.value(label)))
                      .collect(Collectors.joining(",", "{", "}"))
                  + weight;
          case Attribute.DATE -> "date " + quote(attribute.getDateFormat()) + weight;
          case Attribute.RELATIONAL ->
              "relational" + weight + "\n" + attributes(attribute.relation()) + "@end " + name;
          default -> Attribute.typeToString(attribute) + weight;
        };
    return "@attribute " + name + " " + type + "\n";
  }

  /** A sparse row lists every text, since a reader could not know the one whose index is 0. */
  private static String row(Instance row, int[] texts, int decimals) {
    boolean sparse = row instanceof SparseInstance;
    StringJoiner line = sparse ? new StringJoiner(",", "{", "}") : new StringJoiner(",");
    IntStream.concat(
            IntStream.range(0, row.numValues()).map(row::index),
            Arrays.stream(sparse ? texts : new int[0]))
        .sorted()
        .distinct()
        .forEach(a -> line.add((sparse ? a + " " : "") + cell(row, a, decimals)));
    return line + (row.weight() == 1 ? "\n" : ",{" + number(row.weight(), decimals) + "}\n");
  }

  /** Writes a whole table, with numbers rounded to so many decimals. */
  static void write(Instances data, int decimals, Writer out) throws IOException {
    int[] texts =
        IntStream.range(0, data.numAttributes())
            .filter(a -> data.attribute(a).isString() || data.attribute(a).isRelationValued())
            .toArray();
    out.write(header(data));
    for (Instance row : data) {
      out.write(row(row, texts, decimals));
    }
  }

  private static String cell(Instance row, int attribute, int decimals) {
    if (row.isMissing(attribute)) {
      return "?";
    }
    return row.attribute(attribute).type() == Attribute.NUMERIC
        ? number(row.value(attribute), decimals)
        : quote(row.stringValue(attribute));
  }

  private static String number(double value, int decimals) {
    if (!Double.isFinite(value) || value == 0) {
      return value == 0 ? "0" : Double.toString(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    return exact
        .setScale(Math.min(decimals, exact.scale()), RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }
}
