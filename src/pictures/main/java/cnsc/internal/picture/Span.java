package cnsc.internal.picture;

import cnsc.Model;
import cnsc.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A coded attribute, and its columns from {@code from} up to, but not including, {@code to}. */
public record Span(String name, List<String> labels, int from, int to) {
  /** A model's coded attributes, in their order. */
  public static List<Span> of(Model model) {
    List<String> columns = model.attributeNames();
    List<Span> spans = new ArrayList<>();
    int from = 0;
    for (Schema.Attribute attribute : model.schema().attributes()) {
      int to = from + (attribute.isCoded() ? attribute.columnNames().size() : 0);
      if (to > from) {
        String name = model.hasNames() ? attribute.name() : columns.get(from);
        spans.add(new Span(name, attribute.labels(), from, to));
      }
      from = to;
    }
    return spans;
  }

  /** The column with the largest value, or the first if all are missing. */
  int largest(double[] values) {
    return IntStream.range(from, to)
        .reduce((best, c) -> values[c] > values[best] ? c : best)
        .orElseThrow();
  }

  String label(int column) {
    return labels.get(column - from);
  }
}
