package cnsc.internal.page;

import cnsc.internal.page.RowSample.CodedRow;
import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The page's table of the named rows, with their amounts or shares as text.
 *
 * @param wide whether there are too many parts for columns, so that each row lists its own
 * @param cut which rows the table holds, in words; empty if it holds all
 */
record RowTable(
    boolean inAmounts,
    boolean hasClasses,
    boolean hasFits,
    boolean wide,
    List<Line> lines,
    String cut) {
  /** So many columns fit across a sheet of paper. */
  private static final int MOST_COLUMNS = 8;

  /** The table's part of the 5 MB that a page may take. */
  private static final int MOST_BYTES = 2_500_000;

  /** About what the markup of a line, or of a cell, takes beside its name. */
  private static final int MARKUP_BYTES = 80;

  /** A smaller share would be printed as 0%. Amounts are listed however small they are. */
  private static final double LEAST_SHARE = 0.005;

  record Line(String name, String label, String fit, List<Cell> cells) {}

  /** A row's amount or share of one part. The text is empty if the row has none of it. */
  record Cell(Part part, String text) {}

  static RowTable of(RowSample sample, List<Part> parts) {
    boolean wide = parts.size() > MOST_COLUMNS;
    List<Line> lines = new ArrayList<>();
    long bytes = 0;
    for (CodedRow row : sample.listed()) {
      Line line = line(row, sample, parts, wide);
      bytes += MARKUP_BYTES + line.name().length() + line.label().length();
      bytes += line.cells().stream().mapToInt(c -> MARKUP_BYTES + c.part().name().length()).sum();
      if (bytes > MOST_BYTES) {
        break;
      }
      lines.add(line);
    }
    return new RowTable(
        sample.inAmounts(),
        sample.labels().classes().isPresent(),
        lines.stream().anyMatch(line -> !line.fit().isEmpty()),
        wide,
        lines,
        lines.size() < sample.total() ? "the first " + PageText.count(lines.size(), "row") : "");
  }

  private static Line line(CodedRow row, RowSample sample, List<Part> parts, boolean wide) {
    double largest = StatUtils.max(Arrays.stream(row.code()).map(Math::abs).toArray());
    List<Cell> cells = new ArrayList<>();
    for (Part part : parts) {
      double share = row.shares()[part.index()];
      if (sample.inAmounts() && share > 0) {
        cells.add(new Cell(part, Naming.rounded(row.code()[part.index()], largest)));
      } else if (share >= LEAST_SHARE) {
        cells.add(new Cell(part, PageText.number(100 * share, 0) + "%"));
      } else if (!wide) {
        cells.add(new Cell(part, ""));
      }
    }
    return new Line(
        sample.labels().name(row.index(), row.cells()),
        sample.labels().label(row.cells()),
        Double.isNaN(row.cosine()) ? "" : PageText.number(row.cosine(), 3),
        cells);
  }
}
