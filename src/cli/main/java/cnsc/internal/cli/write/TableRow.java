package cnsc.internal.cli.write;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of an output: its numbers, and then its cells of text, which are null where missing. */
@SuppressWarnings("ArrayRecordComponent") // Rows are written, and never compared.
public record TableRow(double[] values, List<@Nullable String> cells, double weight) {
  static TableRow of(double[] values, String... cells) {
    return new TableRow(values, List.of(cells), 1);
  }

  /** A row with one number. */
  public static TableRow of(double value, String... cells) {
    return of(new double[] {value}, cells);
  }
}
