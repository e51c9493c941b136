package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Classifier;
import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import cnsc.spi.Bookkeeping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * What a scheme learns from: a data set without its ids, and without a last row of totals.
 *
 * @param notes what was left out, in words
 */
public record Training(Selection selection, List<Instance> instances, List<String> notes) {
  /** A nominal attribute with at least this many labels for each row names its rows. */
  private static final double LABELS_PER_ROW = 0.8;

  /** Two labels in two rows are as likely a yes and a no. */
  private static final int FEWEST_ID_LABELS = 3;

  /** Prepares training on all numeric and nominal attributes but the class. */
  public static Training of(Instances data) {
    int[] all = Selection.inRange(data, "first-last", false);
    return of(data, Selection.codable(data, all, attribute -> true), attribute -> false);
  }

  /**
   * Prepares training on the given attributes. One that the user asked for is never taken for an
   * id.
   */
  static Training of(Instances data, int[] attributes, Predicate<Attribute> askedFor) {
    List<String> notes = new ArrayList<>();
    List<Instance> rows = withoutTotals(data, attributes, notes);
    List<Attribute> left =
        Arrays.stream(attributes)
            .mapToObj(data::attribute)
            .filter(a -> !askedFor.test(a) && (isId(a, rows) || isExpanded(a, data)))
            .toList();
    if (left.size() == attributes.length) {
      return new Training(Selection.of(data, attributes), rows, notes);
    }
    for (Attribute attribute : left) {
      String reason = isId(attribute, rows) ? "it holds ids" : "its indicators are there already";
      notes.add("The attribute '" + attribute.name() + "' is not coded, as " + reason + ".");
    }
    BitSet leftOut = new BitSet();
    left.forEach(attribute -> leftOut.set(attribute.index()));
    int[] kept = Arrays.stream(attributes).filter(a -> !leftOut.get(a)).toArray();
    return new Training(Selection.of(data, kept), rows, notes);
  }

  /** Prepares training on the attributes that an existing model codes. */
  static Training of(Instances data, Selection settled) {
    List<String> notes = new ArrayList<>();
    int[] coded =
        Arrays.stream(Selection.inRange(data, "first-last", false))
            .filter(settled::codes)
            .toArray();
    return new Training(settled, withoutTotals(data, coded, notes), notes);
  }

  /**
   * Prepares training on all rows and attributes, with labels in their declared order, as schemes
   * serialised by releases 1 and 2 expect.
   */
  public static Training asDeclared(Instances data) {
    int[] all = Selection.inRange(data, "first-last", false);
    List<String> names =
        Arrays.stream(Selection.codable(data, all, attribute -> true))
            .boxed()
            .flatMap(a -> Selection.columnNames(data.attribute(a)).stream())
            .toList();
    return new Training(Selection.named(data, names, Absent.ERROR), data, List.of());
  }

  public Rows rows() {
    return selection.rows(instances);
  }

  /** Learns to predict the rows' class, which is numeric or nominal. */
  public Classifier classifier(Attribute target, Options options) {
    double[] values = instances.stream().mapToDouble(row -> row.value(target)).toArray();
    if (target.isNumeric()) {
      return Cnsc.classifier(rows(), values, options, Progress.NONE);
    }
    int[] labels = Arrays.stream(values).mapToInt(v -> Double.isNaN(v) ? -1 : (int) v).toArray();
    List<String> classes = IntStream.range(0, target.numValues()).mapToObj(target::value).toList();
    return Cnsc.classifier(rows(), labels, classes, options, Progress.NONE);
  }

  private static List<Instance> withoutTotals(
      Instances data, int[] attributes, List<String> notes) {
    List<Instance> above = data.subList(0, Math.max(0, data.size() - 1));
    int[] measured =
        Arrays.stream(attributes)
            .filter(a -> data.attribute(a).isNumeric() && !isId(data.attribute(a), above))
            .toArray();
    if (measured.length == 0
        || !Bookkeeping.endsInTotals(Selection.of(data, measured).table(data))) {
      return data;
    }
    notes.add("Row " + data.size() + " holds the totals of the others, so it is not learned from.");
    return above;
  }

  private static boolean isId(Attribute attribute, List<Instance> rows) {
    boolean first = attribute.index() == 0;
    if (!attribute.isNominal()) {
      // The first rows rule out most columns, such as that of the word "key" in texts.
      return (first || Bookkeeping.isIdName(attribute.name()))
          && holdsIds(attribute, rows.subList(0, Math.min(rows.size(), Bookkeeping.FEWEST_COUNTED)))
          && holdsIds(attribute, rows);
    }
    double fewest = Math.max(FEWEST_ID_LABELS, LABELS_PER_ROW * rows.size());
    return attribute.numValues() >= fewest
        && rows.stream()
                .filter(row -> !row.isMissing(attribute))
                .mapToDouble(row -> row.value(attribute))
                .distinct()
                .count()
            >= fewest;
  }

  private static boolean holdsIds(Attribute numeric, List<Instance> rows) {
    double[] values = rows.stream().mapToDouble(row -> row.value(numeric)).toArray();
    return Bookkeeping.isId(numeric.name(), numeric.index() == 0, values);
  }

  /** Whether another attribute has the name of one of this one's indicators. */
  private static boolean isExpanded(Attribute attribute, Instances header) {
    return attribute.isNominal()
        && Indicators.names(attribute).stream().anyMatch(name -> header.attribute(name) != null);
  }
}
