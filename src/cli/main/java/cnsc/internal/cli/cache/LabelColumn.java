package cnsc.internal.cli.cache;

import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import cnsc.spi.Roles;
import cnsc.spi.guess.IdRule;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Numbers the labels of a nominal column as they are read, on any thread. */
final class LabelColumn {
  /** A fit takes a column with more labels for free text, unless the file declares them. */
  private static final int MOST_LABELS = 1000;

  private final Attribute declared;
  private final int most;
  private final Map<String, Integer> indices = new LinkedHashMap<>();

  LabelColumn(Attribute declared, boolean fits) {
    this.declared = declared;
    most = fits && declared.labels().isEmpty() ? MOST_LABELS : Integer.MAX_VALUE;
  }

  /** A label's index, or NaN for a gap. */
  synchronized double cell(@Nullable String label) {
    return label == null || indices.size() > most
        ? Double.NaN
        : indices.computeIfAbsent(label, any -> indices.size());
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
