package cnsc.internal.files;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringJoiner;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.SparseInstance;

/**
 * Rows as ARFF. Weka's own text has the digits and the minus sign of the locale, which it cannot
 * read back.
 */
final class ArffText {
  private ArffText() {}

  static String row(Instance row, int decimals) {
    boolean sparse = row instanceof SparseInstance;
    StringJoiner line = sparse ? new StringJoiner(",", "{", "}") : new StringJoiner(",");
    for (int t = 0; t < row.numValues(); t++) {
      line.add(
          (sparse ? row.index(t) + " " : "")
              + cell(row, row.index(t), row.valueSparse(t), decimals));
    }
    return line + (row.weight() == 1 ? "\n" : ",{" + number(row.weight(), decimals) + "}\n");
  }

  private static String cell(Instance row, int attribute, double value, int decimals) {
    return row.attribute(attribute).type() == Attribute.NUMERIC && !Double.isNaN(value)
        ? number(value, decimals)
        : row.toString(attribute);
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
