package cnsc;

import cnsc.spi.Matching;
import cnsc.spi.Table;
import org.jspecify.annotations.Nullable;

/** Finds the attributes of a model or a classifier in named rows. Safe to share between threads. */
final class NamedColumns {
  private final Schema schema;
  private final Absent absent;
  private volatile @Nullable Matched last;

  /** How the rows with some header were matched, since a stream brings it again and again. */
  private record Matched(Object header, Matching matching) {}

  NamedColumns(Schema schema, Absent absent) {
    this.schema = schema;
    this.absent = absent;
  }

  /** The rows in the schema's columns. Numbers stay as they are unless both sides have names. */
  @SuppressWarnings("ReferenceEquality") // Comparing the names would cost more than a sparse row.
  Table matched(Rows rows) {
    Table cells = rows.cells();
    Schema labelled = rows.declared();
    if (labelled == null
        && (schema.columnNames().isEmpty()
            || cells.names().isEmpty()
            || cells.names().equals(schema.columnNames()))) {
      return cells;
    }
    Object header = labelled == null ? cells.names() : labelled;
    Matched known = last;
    if (known == null || known.header() != header) {
      Schema present = labelled == null ? Schema.ofNumbers(cells.width(), cells.names()) : labelled;
      known = new Matched(header, Matching.of(present, schema, absent));
      last = known;
    }
    return known.matching().table(cells);
  }
}
