package cnsc.internal.files;

import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Records.Line;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Reads CSV and TSV. A column's first value tells whether it holds numbers, and all others must
 * agree.
 *
 * @param labels how many of the first columns are text by the format's word; with any, the first
 *     line is names
 * @param annotations how many lines after the header are no data
 */
public record Delimited(Records records, int labels, int annotations) {
  /** Cells that are read ahead, in search of each column's first value. */
  private static final int LOOKAHEAD = 200_000;

  /** Returns the lines of annotations. */
  public List<Line> read(RowSink sink, Consumer<String> tell) throws IOException {
    Dialect options = records.options();
    Queue<Chunk> early = new ArrayDeque<>();
    List<Line> ahead = new ArrayList<>();
    while (ahead.size() < annotations + 2
        || (long) ahead.size() * ahead.get(0).cells().length < LOOKAHEAD) {
      Chunk chunk = records.next();
      if (chunk == null) {
        break;
      }
      early.add(chunk);
      ahead.addAll(records.lines(chunk));
    }
    if (ahead.isEmpty()) {
      throw new IllegalArgumentException("it is empty.");
    }
    int above = Math.min(ahead.size(), options.noHeader() ? 0 : 1 + annotations);
    List<Line> rows = ahead.subList(above, ahead.size());
    String[] first = ahead.get(0).cells();
    CellParser cells =
        new CellParser(
            ColumnNames.of(first, rows, options, labels > 0, tell),
            rows,
            options,
            labels,
            records.layout().decimalMark());
    long firstRow = above == 0 ? 0 : ahead.get(above - 1).number() + 1;
    // A title or a line of units shows here, before a lack of numbers is blamed.
    RowSink none = (line, weight, values, texts) -> () -> {};
    early.forEach(chunk -> records.parse(chunk, cells.handler(firstRow, none)));
    sink.start(cells.header());
    InOrder.map(
        () -> early.isEmpty() ? records.next() : early.remove(),
        chunk -> records.parse(chunk, cells.handler(firstRow, sink)),
        RowSink::commit);
    cells.warning().ifPresent(tell);
    return ahead.subList(Math.min(1, above), above);
  }
}
