package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes what a reader finds: one header, then the rows. */
interface RowSink {
  void start(Header header) throws IOException;

  /**
   * Takes a row, which it may change but not keep.
   *
   * @param cells the text of any column, or null where it is missing
   */
  void accept(long line, double weight, Row values, Cells cells) throws IOException;

  /** A row's cells as text. */
  interface Cells {
    @Nullable String text(int column);
  }
}
