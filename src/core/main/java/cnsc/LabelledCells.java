package cnsc;

import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.internal.prepare.ArrayTable;
import cnsc.spi.Matching;
import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a program's rows of numbers and labels. */
final class LabelledCells {
  private LabelledCells() {}

  /** One row's values, given by name, as the columns of a schema. */
  static double[] byName(
      Map<String, ? extends @Nullable Object> row, Schema wanted, Absent absent) {
    List<String> names = new ArrayList<>(row.keySet());
    @Nullable Object[][] values = {names.stream().map(row::get).toArray()};
    Schema present = infer(names, values);
    return Matching.of(present, wanted, absent).table(of(present, values)).values(0);
  }

  /** Takes a column of numbers for numeric, and any other for nominal. */
  static Schema infer(List<String> names, @Nullable Object[][] rows) {
    requireShape(names, rows);
    return Schema.of(
        IntStream.range(0, names.size())
            .mapToObj(
                a ->
                    values(rows, a).allMatch(Number.class::isInstance)
                        ? Attribute.number(names.get(a))
                        : Attribute.nominal(names.get(a), labels(rows, a)))
            .toList());
  }

  /** The rows with each label as its index. A label that the schema does not list is a gap. */
  static Table of(Schema schema, @Nullable Object[][] rows) {
    List<String> names = schema.attributes().stream().map(Attribute::name).toList();
    requireShape(names, rows);
    double[][] cells = new double[rows.length][names.size()];
    for (int a = 0; a < names.size(); a++) {
      Attribute attribute = schema.attributes().get(a);
      Map<String, Integer> indices = attribute.isNominal() ? indices(attribute, rows, a) : Map.of();
      for (int i = 0; i < rows.length; i++) {
        Object value = rows[i][a];
        if (value == null || isGap(value)) {
          cells[i][a] = Double.NaN;
        } else if (attribute.isNominal()) {
          Integer index = indices.get(value.toString());
          cells[i][a] = index == null ? Double.NaN : index;
        } else if (value instanceof Number number) {
          cells[i][a] = number.doubleValue();
        } else if (attribute.kind() == Kind.NUMBER) {
          throw Refusal.format(
              "Row %s has '%s' for the numeric attribute '%s': give a number, or null for a gap.",
              i + 1, value, attribute.name());
        }
      }
    }
    return new ArrayTable(cells, names);
  }

  /** The index of each label as the rows spell it. */
  private static Map<String, Integer> indices(
      Attribute attribute, @Nullable Object[][] rows, int column) {
    Map<String, Integer> declared = new HashMap<>();
    attribute.labels().forEach(label -> declared.put(label, declared.size()));
    List<String> written = labels(rows, column);
    List<String> spelt = Spellings.labelsLike(written, attribute.labels());
    Map<String, Integer> indices = new HashMap<>();
    for (int t = 0; t < written.size(); t++) {
      Integer index = declared.get(spelt.get(t));
      if (index != null) {
        indices.put(written.get(t), index);
      }
    }
    return indices;
  }

  private static List<String> labels(@Nullable Object[][] rows, int column) {
    return values(rows, column).map(Object::toString).distinct().toList();
  }

  private static Stream<Object> values(@Nullable Object[][] rows, int column) {
    return Arrays.stream(rows)
        .flatMap(row -> Stream.ofNullable(row[column]))
        .filter(value -> !isGap(Objects.requireNonNull(value)));
  }

  private static boolean isGap(Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }

  private static void requireShape(List<String> names, @Nullable Object[][] rows) {
    if (names.stream().distinct().count() < names.size() || names.contains("")) {
      throw new Refusal("A name is empty or repeated: give each attribute its own.");
    }
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != names.size()) {
        throw Refusal.format(
            "Row %s has %s values for %s attributes: give one for each, or null for a gap.",
            i + 1, rows[i].length, names.size());
      }
    }
  }
}
