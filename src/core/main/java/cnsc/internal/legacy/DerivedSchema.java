package cnsc.internal.legacy;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import java.util.ArrayList;
import java.util.List;

/** The schema of a file that releases 1 to 3 saved, which holds only its columns' names. */
public final class DerivedSchema {
  private DerivedSchema() {}

  /** Two or more neighbours that are named a=x, a=y and so on are the labels of a. */
  public static Schema of(int width, List<String> names) {
    if (names.isEmpty()) {
      return Schema.ofNumbers(width, names);
    }
    List<Attribute> attributes = new ArrayList<>();
    int start = 0;
    while (start < width) {
      String name = names.get(start);
      String prefix = name.substring(0, name.indexOf('=') + 1);
      List<String> labels =
          names.subList(start, width).stream()
              .takeWhile(column -> prefix.length() > 1 && column.startsWith(prefix))
              .map(column -> column.substring(prefix.length()))
              .toList();
      attributes.add(
          labels.size() > 1
              ? Attribute.nominal(prefix.substring(0, prefix.length() - 1), labels)
              : Attribute.number(name));
      start += Math.max(1, labels.size());
    }
    return Schema.of(attributes);
  }
}
