package cnsc.internal.cli.text;

import static java.util.Objects.requireNonNullElse;

import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Header;
import cnsc.internal.files.InOrder;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.PassedColumn;
import cnsc.internal.files.RowSink;
import cnsc.spi.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Reads lines of a label, perhaps a qid, and index:value pairs. A line without a label starts with
 * a space.
 */
public final class LibSvm {
  private final RowSink sink;
  private final int firstIndex;
  private final boolean keepsListedZeros;
  private long blankLines;

  /** The empty lines that a row follows. Those at the end of the file are no rows. */
  private long blankRows;

  private LibSvm(RowSink sink, int firstIndex, boolean keepsListedZeros) {
    this.keepsListedZeros = keepsListedZeros;
    this.sink = sink;
    this.firstIndex = firstIndex;
  }

  public static void read(
      Chunks chunks, Reading options, boolean keepsListedZeros, RowSink sink, Consumer<String> tell)
      throws IOException {
    Chunk first = requireNonNullElse(chunks.next(), new Chunk("", 1));
    chunks.giveBack(first);
    // scikit-learn says so, if it writes any comment.
    LibSvm reader =
        new LibSvm(
            sink,
            options.zeroBased || first.text().contains("# Column indices are zero-based") ? 0 : 1,
            keepsListedZeros);
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>(Map.of(-2, new PassedColumn("class")));
    if (first.text().contains("qid:")) {
      texts.put(-1, new PassedColumn("qid"));
    }
    sink.start(new Header(0, List.of(), texts));
    InOrder.map(chunks::next, reader::parse, RowSink::commit);
    if (reader.blankRows > 0) {
      tell.accept(
          "Warning: "
              + reader.blankRows
              + " empty lines are left out: give a row of zeros a label.");
    }
  }

  private List<RowSink.Ready> parse(Chunk chunk) {
    List<RowSink.Ready> rows = new ArrayList<>();
    Row row = new Row();

    for (Words words = new Words(chunk, '#'); words.nextLine(); ) {
      if (!words.next()) {
        if (!words.atComment()) {
          rows.add(() -> blankLines++);
        }
        continue;
      }
      rows.add(() -> blankRows = blankLines);
      if (words.indexOf(':') >= 0 && words.startsLine()) {
        throw refusal(
            words,
            "stands in the label's place, and may be label:weight or index:value: remove the"
                + " weights, or start each line with a label or a space.");
      }
      String label = words.indexOf(':') < 0 ? words.word() : null;
      String query = null;
      row.startSparse();
      for (boolean more = label == null || words.next(); more; more = words.next()) {
        if (words.indexOf('q') == 0 && words.word().startsWith("qid:")) {
          query = words.word().substring("qid:".length());
        } else {
          add(words, row);
        }
      }
      String qid = query;
      rows.add(sink.prepare(words.line(), 1, row, column -> column == -1 ? qid : label));
    }
    return rows;
  }

  private void add(Words pair, Row row) {
    int colon = pair.indexOf(':');
    try {
      double index = colon > 0 && colon < pair.length() - 1 ? pair.number(0, colon) : Double.NaN;
      if (index != Math.rint(index)) {
        throw new NumberFormatException();
      }
      if (index >= Integer.MAX_VALUE) {
        throw refusal(pair, "has an index over the limit of 2,147,483,646: use smaller ones.");
      }
      int column = (int) Math.max(-1, index) - firstIndex;
      if (column <= (row.count() == 0 ? -1 : row.column(row.count() - 1))) {
        throw refusal(
            pair,
            index == 0 && row.count() == 0
                ? "has the index 0: set --zero-based, as for scikit-learn's files."
                : "is out of order: indices must ascend.");
      }
      double value = pair.number(colon + 1, pair.length());
      row.add(column, keepsListedZeros ? Row.listed(value) : Numbers.withPlainZero(value));
    } catch (NumberFormatException e) {
      throw refusal(pair, "is not index:value, with a decimal point: correct it.");
    }
  }

  private static IllegalArgumentException refusal(Words pair, String problem) {
    return new IllegalArgumentException(
        "in line " + pair.line() + ", '" + pair.word() + "' " + problem);
  }
}
