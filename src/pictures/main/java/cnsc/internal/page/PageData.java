package cnsc.internal.page;

import cnsc.Rows;
import cnsc.internal.picture.DrawnRows;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * The rows that a page is about, as a host offers them.
 *
 * @param name that of the file or the relation
 * @param size the number of all rows
 * @param columns the names of the columns that may hold the rows' names or classes
 * @param showsNames whether the user has asked for the rows' names on the page
 */
public record PageData(
    String name, long size, List<String> columns, boolean showsNames, Reader reader) {

  /** Reads some of the rows, as often as it is asked to. */
  public interface Reader {
    /** Gives the receiver, in their order, the rows whose indices pass the test. */
    void read(LongPredicate wanted, Consumer<Batch> receiver) throws IOException;
  }

  /**
   * Some rows of the data.
   *
   * @param indices their places in the data, counted from 0
   * @param cells each row's texts in the {@code columns}; a gap is empty
   */
  public record Batch(long[] indices, Rows rows, List<List<String>> cells) {}

  /** The test that draws about so many rows, evenly spread over the data. */
  LongPredicate sample(long count) {
    return DrawnRows.of(size, count);
  }
}
