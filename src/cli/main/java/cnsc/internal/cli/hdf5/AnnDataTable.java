package cnsc.internal.cli.hdf5;

import cnsc.internal.files.Numbers;
import cnsc.internal.files.PassedColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * The table obs or var of an .h5ad file. Since anndata 0.7 it is a group with a member for each
 * column. Before that it was one array of records, whose first field is the index.
 */
record AnnDataTable(Hdf5Node root, Hdf5Node table, int rows) {
  /** What the column of the cells' names is called, as in a 10x file, if pandas gave it no name. */
  private static final String UNNAMED_INDEX = "barcode";

  /**
   * A column as text, with null for a missing value.
   *
   * @param categories those of a categorical column, and else none
   */
  record Column(String name, List<@Nullable String> values, List<String> categories) {
    /** Whether the column holds categories or text, and no measurements. */
    boolean isLabel() {
      return !categories.isEmpty()
          || values.stream()
              .filter(Objects::nonNull)
              .anyMatch(value -> !Numbers.isPlain(value) && !value.endsWith("Infinity"));
    }

    /** Categories stay nominal even if they are numbers, as those of a clustering are. */
    PassedColumn passedAs(String unique) {
      return categories.isEmpty()
          ? new PassedColumn(unique)
          : new PassedColumn(new Attribute(unique, categories.stream().distinct().toList()));
    }
  }

  Column index() {
    Column index =
        table.isGroup() ? member(String.join("", table.attribute("_index"))) : fields().get(0);
    return index.name().matches("_?index")
        ? new Column(UNNAMED_INDEX, index.values(), index.categories())
        : index;
  }

  /** All columns but the index, each read when it is reached. */
  Stream<Column> columns() {
    if (!table.isGroup()) {
      return fields().stream().skip(1);
    }
    List<String> index = table.attribute("_index");
    return table.attribute("column-order").stream()
        .filter(name -> table.has(name) && !index.contains(name))
        .map(this::member);
  }

  Optional<Column> column(String name) {
    return table.isGroup()
        ? Optional.of(name).filter(table::has).map(this::member)
        : fields().stream().filter(field -> field.name().equals(name)).findFirst();
  }

  private Column member(String name) {
    Hdf5Node node = table.get(name);
    if (node.has("codes")) {
      return categorical(name, node.get("codes").ofLength(rows).texts(), node.get("categories"));
    }
    if (node.has("mask")) {
      List<String> mask = node.get("mask").ofLength(rows).texts();
      List<String> values = node.get("values").ofLength(rows).texts();
      IntFunction<String> value = i -> mask.get(i).equals("TRUE") ? "NaN" : values.get(i);
      return plain(name, IntStream.range(0, rows).mapToObj(value).toList());
    }
    List<String> values = node.ofLength(rows).texts();
    // anndata 0.7 keeps the categories beside the columns.
    return table
        .find("__categories/" + name)
        .map(categories -> categorical(name, values, categories))
        .orElseGet(() -> plain(name, values));
  }

  private List<Column> fields() {
    List<Column> columns = new ArrayList<>();
    table
        .ofLength(rows)
        .fields()
        .forEach(
            (name, values) ->
                columns.add(
                    root.find("uns/" + name + "_categories")
                        .map(categories -> categorical(name, values, categories))
                        .orElseGet(() -> plain(name, values))));
    return columns;
  }

  private static Column plain(String name, List<String> texts) {
    List<@Nullable String> values = new ArrayList<>();
    texts.forEach(text -> values.add(text.equals("NaN") ? null : text));
    return new Column(name, values, List.of());
  }

  /** The code -1 is a missing value. */
  private static Column categorical(String name, List<String> codes, Hdf5Node stored) {
    List<String> categories = (stored.isGroup() ? stored.get("values") : stored).texts();
    List<@Nullable String> values = new ArrayList<>();
    for (String code : codes) {
      int place = NumberUtils.toInt(code, Integer.MAX_VALUE);
      if (place >= categories.size()) {
        throw stored.unexpected(categories.size() + " categories", "one for the code " + code);
      }
      values.add(place < 0 ? null : categories.get(place));
    }
    return new Column(name, values, categories);
  }
}
