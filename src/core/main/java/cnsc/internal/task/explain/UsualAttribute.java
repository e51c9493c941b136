package cnsc.internal.task.explain;

import cnsc.Schema;
import cnsc.Schema.Usual;
import cnsc.internal.linalg.Vectors;
import cnsc.spi.Naming;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A coded attribute with what is usual for it: a number's mean, the shares of the labels, or a gap
 * if most training rows had one.
 *
 * @param from its first column
 * @param columns one for a number, and one for each label
 */
record UsualAttribute(
    String name, Schema.Kind kind, List<String> labels, int from, List<Usual> columns) {
  /** The coded attributes of a schema that has usual values. */
  static List<UsualAttribute> allOf(Schema schema) {
    List<UsualAttribute> all = new ArrayList<>();
    int from = 0;
    for (Schema.Attribute attribute : schema.attributes()) {
      int to = from + (attribute.isCoded() ? attribute.columnNames().size() : 0);
      if (to > from) {
        String name = schema.hasNames() ? attribute.name() : "attribute" + (all.size() + 1);
        all.add(
            new UsualAttribute(
                name,
                attribute.kind(),
                attribute.labels(),
                from,
                schema.usual().subList(from, to)));
      }
      from = to;
    }
    return all;
  }

  /** Whether it is a number that is mostly 0 and never less, as the count of a word is. */
  boolean isSparse() {
    Usual usual = columns.get(0);
    return labels.isEmpty() && usual.least() == 0 && usual.mean() < usual.deviation();
  }

  /** Writes the usual value into a row. */
  void setUsual(double[] row) {
    for (int c = 0; c < columns.size(); c++) {
      row[from + c] = isUsuallyMissing() ? Double.NaN : columns.get(c).mean();
    }
  }

  void copy(double[] source, double[] target) {
    System.arraycopy(source, from, target, from, columns.size());
  }

  boolean differs(double[] row, double[] other) {
    return !Arrays.equals(row, from, from + columns.size(), other, from, from + columns.size());
  }

  /** A row's value beside the usual one, as in "age 61 (usual 48.2)" or "sex = f (in 32%)". */
  String describe(double[] row) {
    Usual first = columns.get(0);
    if (Double.isNaN(row[from])) {
      return name + " is missing" + share(first.gaps());
    }
    if (labels.isEmpty()) {
      // The row's own value gets one digit more than the mean, and so is mostly shown as it came.
      String value = text(row[from], first.deviation() / 10);
      String usual =
          isUsuallyMissing() ? "usually missing" : "usual " + text(first.mean(), first.deviation());
      return name + " " + value + " (" + usual + ")";
    }
    int label = Vectors.largest(Arrays.copyOfRange(row, from, from + labels.size()));
    return row[from + label] > 0
        ? name + " = " + labels.get(label) + share(columns.get(label).mean() * (1 - first.gaps()))
        : name + " has another label";
  }

  /** A date is in the local time, as it was read, and is cut to its day unless all lie close. */
  private String text(double value, double spread) {
    if (kind != Schema.Kind.DATE) {
      return Naming.rounded(value, spread);
    }
    LocalDateTime time =
        LocalDateTime.ofInstant(Instant.ofEpochMilli((long) value), ZoneId.systemDefault());
    return columns.get(0).deviation() > Duration.ofDays(1).toMillis()
        ? time.toLocalDate().toString()
        : time.withNano(0).toString();
  }

  private boolean isUsuallyMissing() {
    return columns.get(0).gaps() > 0.5;
  }

  private static String share(double ofRows) {
    return ofRows > 0 && ofRows < 0.01
        ? " (in under 1% of rows)"
        : String.format(Locale.ROOT, " (in %.0f%% of rows)", ofRows > 0 ? 100 * ofRows : 0);
  }
}
