package cnsc.internal.page;

import cnsc.Schema;
import cnsc.Schema.Role;
import cnsc.spi.guess.IdRule;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Which of the data's columns names the rows, and which holds their classes.
 *
 * @param names the column's place among those of the {@link PageData}, if there is one
 */
record RowLabels(OptionalInt names, OptionalInt classes) {
  /**
   * The classes are those of the fit, or else the last column whose values repeat. The names are
   * the ids, or else the first column whose values do not repeat.
   */
  static RowLabels of(Schema schema, List<String> columns, List<List<String>> cells) {
    IntPredicate isClass = c -> hasRole(schema, columns.get(c), Role.CLASS);
    IntPredicate isId =
        c -> hasRole(schema, columns.get(c), Role.ID) || IdRule.isIdName(columns.get(c));
    IntPredicate groups = isId.negate().and(c -> repeats(columns.get(c), c, cells));
    int count = columns.size();
    return new RowLabels(
        IntStream.concat(
                IntStream.range(0, count).filter(isId),
                IntStream.range(0, count).filter(groups.or(isClass).negate()))
            .findFirst(),
        IntStream.concat(
                IntStream.range(0, count).filter(isClass),
                IntStream.range(0, count).map(c -> count - 1 - c))
            .filter(groups)
            .findFirst());
  }

  /** A row's name, or else its number. */
  String name(long index, List<String> cells) {
    String name = names.isPresent() ? cells.get(names.getAsInt()) : "";
    return name.isEmpty() ? "row " + (index + 1) : name;
  }

  /** A row's class, which is ? for a gap; empty if the data has no classes. */
  String label(List<String> cells) {
    if (classes.isEmpty()) {
      return "";
    }
    String label = cells.get(classes.getAsInt());
    return label.isEmpty() ? "?" : label;
  }

  RowLabels withoutNames() {
    return new RowLabels(OptionalInt.empty(), classes);
  }

  private static boolean hasRole(Schema schema, String name, Role role) {
    return schema.attributes().stream().anyMatch(a -> a.role() == role && a.name().equals(name));
  }

  private static boolean repeats(String name, int column, List<List<String>> cells) {
    long labels = cells.stream().map(row -> row.get(column)).distinct().count();
    return labels <= cells.size() / 2
        && IdRule.BY_NAME_OR_VALUES.judge(name, labels, cells.size()).isEmpty();
  }
}
