package cnsc.internal.weka;

import cnsc.Schema;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** An instance's nonzero values among the selected attributes, as the sketches take them. */
public record Nonzeros(long[] columns, double[] values) {
  /**
   * Selects the wanted ones of some attributes.
   *
   * @param indicators whether a nominal attribute gives indicators, or else its label's index
   */
  public static Selection select(
      Instances header, int[] attributes, Predicate<Attribute> wanted, boolean indicators) {
    return Selection.of(
        Schema.of(
            Selection.codable(header, attributes, wanted).attributes().stream()
                .map(a -> !indicators && a.isCoded() ? Schema.Attribute.number(a.name()) : a)
                .toList()));
  }

  /** A missing or infinite value throws an error, which calls the row by the given words. */
  public static Nonzeros of(Selection selection, Instance instance, String place) {
    Row row = new Row();
    selection.table(List.of(instance)).read(0, row);
    int[] entries = IntStream.range(0, row.count()).filter(t -> row.value(t) != 0).toArray();
    for (int t : entries) {
      if (!Double.isFinite(row.value(t))) {
        throw Refusal.format(
            "The value of '%s' in %s is missing or infinite: replace it first, as"
                + " ReplaceMissingValues does.",
            selection.names().get(row.column(t)), place);
      }
    }
    return new Nonzeros(
        Arrays.stream(entries).mapToLong(row::column).toArray(),
        Arrays.stream(entries).mapToDouble(row::value).toArray());
  }
}
