package cnsc;

import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Views;
import cnsc.spi.Matching;
import cnsc.spi.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a model's attributes in named rows. Safe to share between threads. */
final class NamedColumns {
  private final List<String> names;
  private final Absent absent;
  private volatile @Nullable Matched last;

  /**
   * How rows with some names were matched, since a stream brings the same ones again and again.
   *
   * @param matching null if they are the model's own
   */
  private record Matched(List<String> names, @Nullable Matching matching) {}

  NamedColumns(Preparation preparation, Absent absent) {
    this.absent = absent;
    names = preparation.names();
  }

  /** The table with the model's attributes in their order; unchanged unless both have names. */
  @SuppressWarnings("ReferenceEquality") // Comparing the names would cost more than a sparse row.
  Table matched(Table table) {
    if (names.isEmpty() || table.names().isEmpty()) {
      return table;
    }
    Matched known = last;
    if (known == null || known.names() != table.names()) {
      boolean own = names.equals(table.names());
      Matching found =
          own ? null : Matching.of(table.names(), table.width(), names, names.size(), absent);
      known = new Matched(table.names(), found);
      last = known;
    }
    Matching matching = known.matching();
    return matching == null ? table : Views.matched(table, matching, names);
  }
}
