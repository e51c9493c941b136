package cnsc.internal.files;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/** A column that is not coded, and goes to the output as it came. */
public final class PassedColumn {
  private static final int MOST_LABELS = 1000;

  private final String name;
  private final @Nullable Attribute declared;
  private final SortedSet<String> labels = new TreeSet<>();
  private boolean onlyNumbers = true;

  public PassedColumn(Attribute declared) {
    this.name = declared.name();
    this.declared = declared;
  }

  /** A column whose type its cells will show. */
  public PassedColumn(String name) {
    this.name = name;
    this.declared = null;
  }

  /** Whether the file states the column's type, and any labels. */
  public boolean isDeclared() {
    return declared != null;
  }

  public String name() {
    return name;
  }

  /**
   * Returns the column's attribute as the file declares it. An undeclared column is numeric,
   * nominal with sorted labels, or a string if it has many labels.
   */
  public Attribute attribute() {
    if (declared != null) {
      return declared;
    }
    if (onlyNumbers) {
      return new Attribute(name);
    }
    return labels.size() > MOST_LABELS
        ? new Attribute(name, true)
        : new Attribute(name, List.copyOf(labels));
  }

  /** The {@link #attribute}, with any labels of a nominal one that it lacks. */
  public Attribute admitting(Attribute nominal) {
    Attribute own = attribute();
    if (own.isString() || (declared != null && !own.isNominal())) {
      return own;
    }
    Set<String> all = new LinkedHashSet<>(labels);
    for (Attribute source : List.of(own, nominal)) {
      IntStream.range(0, source.numValues()).mapToObj(source::value).forEach(all::add);
    }
    return new Attribute(name, List.copyOf(all));
  }

  public void note(@Nullable String cell) {
    if (declared == null && cell != null) {
      onlyNumbers &= Numbers.isPlain(cell) && !Numbers.hasLeadingZero(cell);
      if (labels.size() <= MOST_LABELS) {
        labels.add(cell);
      }
    }
  }
}
