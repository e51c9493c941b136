package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.spi.Refusal;
import java.util.List;
import java.util.Objects;
import weka.core.Instance;
import weka.core.Instances;

/** Finds the columns that a clusterer or classifier learned from in later rows of any header. */
public final class LearnedColumns {
  private final Instances header;
  private final List<String> names;
  private volatile Matched last;

  /** Rows come one by one, and nearly always with the header of the one before. */
  private record Matched(Instances header, int attributes, Selection selection) {}

  /** Takes the training header, which also stands for that of a row with none. */
  public LearnedColumns(Instances header, List<String> names) {
    this.header = header;
    this.names = names;
    last = match(header);
  }

  /** Where the columns are in this row. */
  @SuppressWarnings("ReferenceEquality") // Comparing headers would cost more than coding the row.
  public Selection in(Instance row) {
    Instances own = Objects.requireNonNullElse(row.dataset(), header);
    if (row.numAttributes() != own.numAttributes()) {
      throw new IllegalArgumentException(
          "The row has "
              + row.numAttributes()
              + " attributes and its header has "
              + own.numAttributes()
              + ": give it a value for each.");
    }
    Matched known = last;
    if (known.header() != own || known.attributes() != own.numAttributes()) {
      known = match(own);
      last = known;
    }
    return known.selection();
  }

  private Matched match(Instances own) {
    Instances classless = new Instances(own, 0);
    classless.setClassIndex(-1);
    try {
      return new Matched(own, own.numAttributes(), Selection.named(classless, names, Absent.ERROR));
    } catch (Refusal lacking) {
      // Its remedy is the filter's option -absent, which these schemes do not have.
      throw new IllegalArgumentException(
          String.valueOf(lacking.getMessage())
              .replaceFirst(":[^:]*$", ": give both files one header."),
          lacking);
    }
  }
}
