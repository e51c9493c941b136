package cnsc.internal.files;

import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Records.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads CSV and TSV. A column's first value tells whether it holds numbers, and all others must
 * agree.
 *
 * @param labels how many of the first columns are text by the format's word; with any, the first
 *     line is names
 * @param annotations how many lines after the header are no data
 */
public record Delimited(Records records, Dialect options, int labels, int annotations) {
  /** Cells that are read ahead, at most, in search of each column's first value. */
  private static final int LOOKAHEAD = 200_000;

  private static final int LEAST_LOOKAHEAD = 10_000;

  /** Returns the lines of annotations. */
  public List<Line> read(RowSink sink, Consumer<String> tell) throws IOException {
    List<Chunk> early = new ArrayList<>();
    List<Line> ahead = new ArrayList<>();
    while (!suffice(ahead)) {
      Chunk chunk = records.next();
      if (chunk == null) {
        break;
      }
      early.add(chunk);
      records.lines(chunk).stream()
          .filter(line -> !Arrays.stream(line.cells()).allMatch(String::isEmpty))
          .forEach(ahead::add);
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
    early.forEach(chunk -> records.parse(chunk, cells.handler(firstRow, RowSink.NONE)));
    sink.start(cells.header());
    try (InOrder<List<RowSink.Ready>> tasks = new InOrder<>(RowSink::commit)) {
      Iterator<Chunk> read = early.iterator();
      for (Chunk chunk = read.next();
          chunk != null;
          chunk = read.hasNext() ? read.next() : records.next()) {
        Chunk own = chunk;
        tasks.submit(() -> records.parse(own, cells.handler(firstRow, sink)));
      }
      tasks.finish();
    }
    cells.warning().ifPresent(tell);
    return ahead.subList(Math.min(1, above), above);
  }

  /** After a row without gaps, every column has its first value. */
  private boolean suffice(List<Line> ahead) {
    if (ahead.size() < annotations + 2) {
      return false;
    }
    boolean complete = Arrays.stream(ahead.get(ahead.size() - 1).cells()).noneMatch(options::isGap);
    return (long) ahead.size() * ahead.get(0).cells().length
        >= (complete ? LEAST_LOOKAHEAD : LOOKAHEAD);
  }
}
