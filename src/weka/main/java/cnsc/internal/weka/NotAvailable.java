package cnsc.internal.weka;

import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * R writes NA for a missing value, which Weka's CSV loader takes for a label. It is a gap among
 * numbers and in the class. In other text it stays, since it is also the code of Namibia.
 */
final class NotAvailable {
  private static final String NA = "NA";

  private NotAvailable() {}

  /** Makes numeric each attribute that holds numbers and NA. */
  static void amongNumbers(Instances data) {
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      List<String> labels = otherLabels(attribute);
      if (!labels.isEmpty() && labels.stream().allMatch(NotAvailable::isNumber)) {
        replace(data, attribute, new Attribute(attribute.name()), Double::parseDouble);
      }
    }
  }

  /** Takes NA out of the labels of the class, which the data must have. */
  static void inClass(Instances data) {
    List<String> labels = otherLabels(data.classAttribute());
    if (!labels.isEmpty()) {
      Attribute without = new Attribute(data.classAttribute().name(), labels);
      replace(data, data.classAttribute(), without, without::indexOfValue);
    }
  }

  /** The labels beside NA, or none if that is not among them. */
  private static List<String> otherLabels(Attribute attribute) {
    return attribute.indexOfValue(NA) < 0
        ? List.of()
        : Collections.list(attribute.enumerateValues()).stream()
            .map(String::valueOf)
            .filter(label -> !label.equals(NA))
            .toList();
  }

  private static boolean isNumber(String label) {
    return label.strip().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  }

  private static void replace(
      Instances data, Attribute old, Attribute replacement, ToDoubleFunction<String> valueOf) {
    int a = old.index();
    List<String> labels =
        data.stream().map(row -> row.isMissing(a) ? NA : row.stringValue(a)).toList();
    data.replaceAttributeAt(replacement, a);
    for (int i = 0; i < data.size(); i++) {
      Instance row = data.get(i);
      row.setValue(a, labels.get(i).equals(NA) ? Double.NaN : valueOf.applyAsDouble(labels.get(i)));
    }
  }
}
