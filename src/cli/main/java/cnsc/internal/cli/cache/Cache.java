package cnsc.internal.cli.cache;

import cnsc.Drift;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.Units;
import cnsc.internal.files.IoConsumer;
import cnsc.internal.files.PassedColumn;
import cnsc.spi.Choices;
import cnsc.spi.HeldRows;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A parsed file, which gives its rows block by block, as often as asked.
 *
 * @param matching turns the stored rows into the coded columns
 * @param labelled the passed columns, counted among those, whose labels are also coded
 * @param order the names of all of the file's columns, if it has any
 * @param unused the stored texts, by their places, of columns that are coded numbers after all
 * @param entries the number of values that the rows list
 * @param placeWord what messages call a row's place, such as line
 * @param guesses what the input was taken for, as lines for a model's summary
 * @param hasIds whether rows and attributes have ids and no order, as in triplets
 * @param units what a file without column names says that its codes measure, if it does
 * @param pixels the shape of the rows, if they were read from pictures
 */
public record Cache(
    Spool spool,
    KeptCodes codes,
    Matching matching,
    Set<Integer> labelled,
    List<PassedColumn> passed,
    List<String> order,
    Set<Integer> unused,
    long rows,
    long entries,
    String placeWord,
    List<String> guesses,
    boolean hasIds,
    Choices.Zeros zeros,
    @Nullable Units units,
    @Nullable Pixels pixels)
    implements Closeable {
  /** How the comment starts in which a Matrix Market file of codes names their units. */
  public static final String UNITS_COMMENT = "% CNSC codes in units of ";

  public Schema schema() {
    return matching.schema();
  }

  public int width() {
    return schema().width();
  }

  /** The names of the coded columns; empty if the file names none. */
  public List<String> names() {
    return schema().columnNames();
  }

  /** Of one item for each passed column, those of the columns that are not coded as well. */
  public <T extends @Nullable Object> List<T> withoutCoded(List<T> items) {
    return without(labelled, items);
  }

  /** A list without the items at some places. */
  static <T extends @Nullable Object> List<T> without(Set<Integer> places, List<T> items) {
    List<T> left = new ArrayList<>();
    for (int p = 0; p < items.size(); p++) {
      if (!places.contains(p)) {
        left.add(items.get(p));
      }
    }
    return left;
  }

  /** At most what a row takes on average among {@link HeldRows}. */
  public double bytesPerHeldRow() {
    return HeldRows.bytesPerRow(width(), (double) entries / Math.max(1, rows()));
  }

  /** Reads the passed cells of the row at the buffer's position, which moves to the next row. */
  List<@Nullable String> passedCells(ByteBuffer in) {
    return without(unused, RowBytes.texts(in, storedTexts()));
  }

  int storedTexts() {
    return passed.size() + unused.size();
  }

  /** Keeps the codes of the coming fit, after which no other model may encode these rows. */
  public void keepCodes() throws IOException {
    codes.keepIn(spool.another());
  }

  /** How messages name a row by its place in the file. */
  public HeldRows.Places places() {
    String word = placeWord;
    return place -> word + " " + place;
  }

  /** Gives the receiver every block of rows. */
  public void forEachBlock(IoConsumer<Block> receiver) throws IOException {
    Block[] open = {new Block(this, 0)};
    spool.readAll(
        in -> {
          Block block = open[0];
          block.take(in);
          if (block.isComplete()) {
            open[0] = new Block(this, block.rowsBefore() + block.size());
            receiver.accept(block);
          }
        });
  }

  /**
   * All rows as one table, if they are in memory and pass a test. Otherwise it gives null, and
   * moves them to the disk, which leaves the heap to a job in passes.
   */
  public @Nullable Block inMemory(Predicate<Table> suits) throws IOException {
    if (spool.isHeld() && rows < Integer.MAX_VALUE) {
      Block all = new Block(this, 0);
      spool.readAll(all::take);
      if (suits.test(all)) {
        return all;
      }
    }
    spill();
    return null;
  }

  /** Moves the rows to the disk, if they are in memory. */
  public void spill() throws IOException {
    spool.spill();
  }

  /** Warns if the rows are unlike those that a model or a classifier was trained on. */
  public void check(Drift drift, Consumer<String> tell) throws IOException {
    forEachBlock(block -> drift.add(Rows.fromHost(block)));
    drift.finish().ifPresent(warning -> tell.accept("Warning: " + warning));
  }

  /** Gives the receiver each row's passed cells, without taking the room of a block. */
  public void forEachPassed(Consumer<List<@Nullable String>> receiver) throws IOException {
    spool.readAll(in -> receiver.accept(passedCells(in)));
  }

  /**
   * Copies some rows, chosen by their index, into memory, and gives the receiver their passed
   * cells.
   */
  public HeldRows hold(LongPredicate chosen, Consumer<List<@Nullable String>> receiver)
      throws IOException {
    HeldRows held = new HeldRows(schema(), places());
    Row row = new Row();
    forEachBlock(
        block -> {
          for (int i : block.indices(chosen)) {
            block.read(i, row);
            held.add(HeldRows.hold(row, width(), block.place(i), block.weight(i)));
            receiver.accept(block.cells().get(i));
          }
        });
    return held;
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      codes.close();
    }
  }
}
