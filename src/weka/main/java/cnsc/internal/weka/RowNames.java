package cnsc.internal.weka;

import cnsc.Schema;
import cnsc.internal.page.PageData;
import cnsc.internal.picture.Charts;
import cnsc.spi.guess.IdRule;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * What a viewer calls the rows, by the attributes that are not coded.
 *
 * @param names the attribute of ids, or else the first one of strings
 * @param labels the class, or else the last nominal attribute
 */
public record RowNames(Instances data, Optional<Attribute> names, Optional<Attribute> labels) {
  /** A text that names a row is cut to fit a table's cell. */
  private static final int LONGEST = 40;

  /** {@code learned} is the schema of the model or classifier, which knows the ids. */
  public static RowNames of(Instances data, Selection coded, Schema learned) {
    List<String> ids =
        learned.attributes().stream()
            .filter(attribute -> attribute.role() == Schema.Role.ID)
            .map(Schema.Attribute::name)
            .toList();
    List<Attribute> rest =
        IntStream.range(0, data.numAttributes())
            .filter(a -> !coded.codes(a) && a != data.classIndex())
            .mapToObj(data::attribute)
            .toList();
    Optional<Attribute> names =
        rest.stream()
            .filter(a -> ids.contains(a.name()) || IdRule.isIdName(a.name()))
            .findFirst()
            .or(() -> rest.stream().filter(Attribute::isString).findFirst());
    Optional<Attribute> labels =
        data.classIndex() >= 0
            ? Optional.of(data.classAttribute())
            : rest.stream()
                .filter(a -> a.isNominal() && !names.equals(Optional.of(a)))
                .reduce((earlier, later) -> later);
    return new RowNames(data, names, labels);
  }

  /** A row's name, or else its number. */
  public String name(int row) {
    return names
        .filter(attribute -> !data.get(row).isMissing(attribute))
        .map(attribute -> Charts.withoutMiddle(text(data.get(row), attribute), LONGEST))
        .orElse(String.valueOf(row + 1));
  }

  /** A row's class, or nothing if the data has none. */
  public String label(int row) {
    return labels.map(attribute -> text(data.get(row), attribute)).orElse("");
  }

  /** The attribute that sorts the rows into groups. */
  public Optional<Attribute> groups() {
    return labels.filter(Attribute::isNominal);
  }

  /** These rows as a web page reads them, with the attributes of a selection. */
  public PageData forPage(Selection coded, boolean showsNames) {
    List<Attribute> columns = Stream.concat(names.stream(), labels.stream()).toList();
    return new PageData(
        // Each filter adds its class and options to the relation's name.
        data.relationName().replaceFirst("(?s)-weka\\.filters\\..*", ""),
        data.size(),
        columns.stream().map(Attribute::name).toList(),
        showsNames,
        (wanted, receiver) -> {
          long[] indices = LongStream.range(0, data.size()).filter(wanted).toArray();
          List<Instance> rows = LongStream.of(indices).mapToObj(i -> data.get((int) i)).toList();
          List<List<String>> cells = rows.stream().map(row -> texts(row, columns)).toList();
          if (!rows.isEmpty()) {
            receiver.accept(new PageData.Batch(indices, coded.rows(rows), cells));
          }
        });
  }

  private static List<String> texts(Instance row, List<Attribute> columns) {
    return columns.stream().map(a -> row.isMissing(a) ? "" : text(row, a)).toList();
  }

  private static String text(Instance row, Attribute attribute) {
    return Utils.unquote(row.toString(attribute));
  }
}
