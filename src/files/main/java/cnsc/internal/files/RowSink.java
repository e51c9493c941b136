package cnsc.internal.files;

import cnsc.spi.Row;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes what a reader finds: one header, then the rows. */
public interface RowSink {
  /** Takes the header, which a sink need not heed. */
  default void start(Header header) throws IOException {}

  /**
   * Does the work on a row that any thread may do, in any order. It may change the values, but not
   * keep them.
   *
   * @param cells the text of any column, or null where it is missing
   */
  Ready prepare(long line, double weight, Row values, Cells cells);

  default void accept(long line, double weight, Row values, Cells cells) throws IOException {
    prepare(line, weight, values, cells).commit();
  }

  static void commit(List<Ready> rows) throws IOException {
    for (Ready row : rows) {
      row.commit();
    }
  }

  /** A prepared row, which is to be committed in the file's order. */
  interface Ready {
    void commit() throws IOException;
  }

  /** A row's cells as text. */
  interface Cells {
    @Nullable String text(int column);
  }
}
