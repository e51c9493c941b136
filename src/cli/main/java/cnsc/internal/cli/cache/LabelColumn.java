package cnsc.internal.cli.cache;

import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.guess.IdRule;
import java.text.ParseException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the labels of a nominal column as they are read, on any thread. A coded date is numbered
 * by its milliseconds.
 */
final class LabelColumn {
  /** A fit takes a column with more labels for free text, unless the file declares them. */
  private static final int MOST_LABELS = 1000;

  private final Attribute declared;
  private final weka.core.@Nullable Attribute inFile;
  private final int most;
  private final Map<String, Integer> indices = new LinkedHashMap<>();

  LabelColumn(Attribute declared, @Nullable PassedColumn text, boolean fits) {
    inFile = text == null ? null : text.attribute();
    this.declared = declared;
    most = fits && declared.labels().isEmpty() ? MOST_LABELS : Integer.MAX_VALUE;
  }

  /** A label's index, or NaN for a gap. */
  synchronized double cell(@Nullable String label) {
    if (label != null && declared.kind() == Kind.DATE && declared.isCoded()) {
      return milliseconds(label);
    }
    return label == null || indices.size() > most
        ? Double.NaN
        : indices.computeIfAbsent(label, any -> indices.size());
  }

  /** Reads a date in the format that the file declares, or else in that of ISO 8601. */
  private double milliseconds(String date) {
    try {
      return inFile != null && inFile.isDate()
          ? inFile.parseDate(date)
          : (double)
              LocalDateTime.parse(date.contains(":") ? date.replace(' ', 'T') : date + "T00:00")
                  .atZone(ZoneId.systemDefault())
                  .toInstant()
                  .toEpochMilli();
    } catch (ParseException | DateTimeParseException e) {
      throw Refusal.format(
          "'%s' is not a date of '%s': write it as the file declares, or else like 2024-12-31.",
          date, declared.name());
    }
  }

  /** The attribute, with its labels in the order of their indices. */
  synchronized Attribute attribute() {
    Set<String> labels = new LinkedHashSet<>(indices.keySet());
    labels.addAll(declared.labels());
    return declared.kind() == Kind.DATE
        ? declared
        : Attribute.nominal(declared.name(), List.copyOf(labels));
  }

  /** The verdict that this column holds ids, if a rule finds so. */
  synchronized Optional<String> ids(IdRule rule, long rows) {
    return rule.judge(declared.name(), indices.size(), rows);
  }

  /** What a fit does with this column if it holds no ids, in a file with these names. */
  synchronized Role role(Set<String> names) {
    return indices.size() > most || Roles.isExpanded(attribute(), names) ? Role.PASSED : Role.CODED;
  }
}
