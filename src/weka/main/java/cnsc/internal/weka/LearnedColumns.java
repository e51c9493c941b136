package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.spi.Refusal;
import java.util.Objects;
import weka.core.Instance;
import weka.core.Instances;

/** Finds the columns that a clusterer or classifier learned from in later rows of any header. */
public final class LearnedColumns {
  private final Instances header;
  private final Schema learned;
  private volatile Matched last;

  /** Rows come one by one, and nearly always with the header of the one before. */
  private record Matched(Instances header, Selection selection) {}

  /** Takes the training header, which also stands for that of a row with none. */
  public LearnedColumns(Instances header, Schema learned) {
    this.header = header;
    this.learned = learned.hasNames() ? learned : byPosition(header, learned);
    last = match(header);
  }

  /** A loaded classifier without names reads the numeric attributes. */
  private static Schema byPosition(Instances header, Schema learned) {
    return Selection.numeric(header, "first-last", false)
        .requireWidth(learned.width(), "give it as many numeric ones")
        .matching()
        .schema();
  }

  /** Where the columns are in this row. */
  @SuppressWarnings("ReferenceEquality") // Comparing headers would cost more than coding the row.
  public Selection in(Instance row) {
    Instances own = Objects.requireNonNullElse(row.dataset(), header);
    if (row.numAttributes() != own.numAttributes()) {
      throw Refusal.format(
          "The row has %s attributes and its header has %s: give it a value for each.",
          row.numAttributes(), own.numAttributes());
    }
    Matched known = last;
    if (known.header() != own || known.selection().attributes() != own.numAttributes()) {
      known = match(own);
      last = known;
    }
    return known.selection();
  }

  private Matched match(Instances own) {
    Instances classless = new Instances(own, 0);
    classless.setClassIndex(-1);
    try {
      return new Matched(
          own, Selection.of(Selection.schema(classless, a -> true), learned, Absent.ERROR));
    } catch (Refusal lacking) {
      // Its remedy is the filter's option -absent, which these schemes do not have.
      throw new IllegalArgumentException(
          String.valueOf(lacking.getMessage())
              .replaceFirst(":[^:]*$", ": give both files one header."),
          lacking);
    }
  }
}
