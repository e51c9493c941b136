package cnsc.internal.weka;

import cnsc.spi.Row;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;

/** The columns of one nominal attribute, each named attribute=label and 1 for that label. */
final class Indicators {
  private final int attribute;
  private final int[] columns;

  /** For each label that the attribute declares, its column, or −1 if it has none. */
  private final int[] columnOfLabel;

  /** Takes the attribute's columns among these names. They may be of labels that it lacks. */
  Indicators(Attribute nominal, int[] columns, List<String> names) {
    attribute = nominal.index();
    this.columns = columns;
    columnOfLabel = new int[nominal.numValues()];
    Arrays.fill(columnOfLabel, -1);
    for (int column : columns) {
      int label = nominal.indexOfValue(names.get(column).substring(nominal.name().length() + 1));
      if (label >= 0) {
        columnOfLabel[label] = column;
      }
    }
  }

  /** The names of a nominal attribute's columns, in the order in which it declares its labels. */
  static List<String> names(Attribute nominal) {
    return IntStream.range(0, nominal.numValues())
        .mapToObj(label -> nominal.name() + "=" + nominal.value(label))
        .toList();
  }

  /** Adds an instance's indicators to a row. A missing label is a gap, as is one with no column. */
  void append(Instance instance, Row row) {
    int column =
        instance.isMissing(attribute) ? -1 : columnOfLabel[(int) instance.value(attribute)];
    if (column >= 0) {
      row.append(column, 1);
    } else {
      Arrays.stream(columns).forEach(gap -> row.append(gap, Double.NaN));
    }
  }

  /** The label with the largest indicator in a rebuilt row; missing if no label has a column. */
  double likeliestLabel(double[] rebuilt) {
    return IntStream.range(0, columnOfLabel.length)
        .filter(label -> columnOfLabel[label] >= 0)
        .boxed()
        .max(
            Comparator.<Integer>comparingDouble(label -> rebuilt[columnOfLabel[label]])
                .thenComparingInt(label -> -columnOfLabel[label]))
        .map(Integer::doubleValue)
        .orElse(Double.NaN);
  }
}
