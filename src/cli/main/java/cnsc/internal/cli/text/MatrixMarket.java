package cnsc.internal.cli.text;

import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Header;
import cnsc.internal.files.Numbers;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Matrix Market's real, integer and pattern matrices, and UCI's docword files. Entries may
 * come in any order.
 */
public final class MatrixMarket {
  private static final Pattern BANNER =
      Pattern.compile(
          "(?i)%%MatrixMarket\\s+matrix\\s+(coordinate|array)\\s+(real|double|integer|unsigned-integer|pattern)\\s+(general|symmetric)\\s*");

  /**
   * A size line that promises more rows than this, and so many for each entry, is taken for
   * damaged.
   */
  private static final long MOST_EMPTY_ROWS = 1_000_000;

  private static final long ROWS_PER_ENTRY = 100;

  /** What R's writeMM puts for NA. */
  private static final double R_GAP = 1e308;

  private final NumberLines lines;
  private final Entries entries;
  private final boolean turned;
  private @Nullable Units units;

  /** The size of the matrix as it is stored. */
  private int rows;

  private int columns;
  private boolean symmetric;

  /** With {@code turned}, each of the file's columns becomes a row of the entries. */
  public MatrixMarket(Chunks chunks, Entries entries, boolean turned) {
    lines = new NumberLines(chunks);
    this.entries = entries;
    this.turned = turned;
  }

  public StoredMatrix read() throws IOException {
    Chunk first = lines.chunks().nextLine();
    Matcher banner = BANNER.matcher(first == null ? "" : first.text());
    if (!banner.matches()) {
      throw new IllegalArgumentException(
          "line 1 must be like '%%MatrixMarket matrix coordinate real general'; complex and skew"
              + " matrices are not read.");
    }
    readUnits();
    boolean array = banner.group(1).equalsIgnoreCase("array");
    symmetric = banner.group(3).equalsIgnoreCase("symmetric");
    double[] head = lines.next(array ? 2 : 3);
    rows = length(head);
    columns =
        (int)
            NumberLines.whole(
                head, 0, 2, symmetric ? rows : 1, symmetric ? rows : Integer.MAX_VALUE);
    return array
        ? readArray()
        : readCoordinates(
            NumberLines.whole(head, 0, 3, 0, Long.MAX_VALUE),
            banner.group(2).equalsIgnoreCase("pattern"));
  }

  /** What the file says that its codes measure, if CNSC wrote it and it has been read. */
  public @Nullable Units units() {
    return units;
  }

  private void readUnits() throws IOException {
    Chunk next = lines.chunks().next();
    if (next != null) {
      units =
          Stream.of(Units.values())
              .filter(known -> next.text().startsWith(Cache.UNITS_COMMENT + known))
              .findFirst()
              .orElse(null);
      lines.chunks().giveBack(next);
    }
  }

  /** The numbers of documents, words and entries, on a line each; then the entries. */
  public StoredMatrix readDocword() throws IOException {
    rows = length(lines.next(1));
    columns = length(lines.next(1));
    return readCoordinates(NumberLines.whole(lines.next(1), 0, 1, 0, Long.MAX_VALUE), false);
  }

  private StoredMatrix readCoordinates(long count, boolean pattern) throws IOException {
    StoredMatrix matrix = matrix();
    if (matrix.rows() > MOST_EMPTY_ROWS && matrix.rows() / ROWS_PER_ENTRY > count) {
      throw Refusal.format(
          "it gives %s rows for %s entries: correct its size.", matrix.rows(), count);
    }
    lines.readAll(
        pattern ? 2 : 3,
        count,
        (numbers, from) ->
            add(
                index(numbers, from, 1, rows),
                index(numbers, from, 2, columns),
                pattern ? 1 : Row.listed(numbers[from + 3])));
    return matrix;
  }

  private StoredMatrix readArray() throws IOException {
    StoredMatrix matrix = matrix();
    int[] cell = {-1, 0};
    lines.readAll(
        1,
        symmetric ? rows * (rows + 1L) / 2 : (long) rows * columns,
        (numbers, from) -> {
          if (++cell[0] == rows) {
            cell[1]++;
            cell[0] = symmetric ? cell[1] : 0;
          }
          add(cell[0], cell[1], Numbers.withPlainZero(numbers[from + 1]));
        });
    return matrix;
  }

  private StoredMatrix matrix() {
    return entries.matrix(turned ? columns : rows, Header.requireWidth(turned ? rows : columns));
  }

  private void add(int i, int j, double written) throws IOException {
    double value = written == R_GAP ? Double.NaN : written;
    entries.add(turned ? j : i, turned ? i : j, value);
    if (symmetric && i != j) {
      entries.add(turned ? i : j, turned ? j : i, value);
    }
  }

  /** The number of rows or columns with which a line starts. */
  private static int length(double[] line) {
    return (int) NumberLines.whole(line, 0, 1, 1, Integer.MAX_VALUE);
  }

  private static int index(double[] numbers, int from, int place, int most) {
    return (int) NumberLines.whole(numbers, from, place, 1, most) - 1;
  }
}
