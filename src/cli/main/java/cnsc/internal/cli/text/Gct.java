package cnsc.internal.cli.text;

import cnsc.internal.cli.input.Reading;
import cnsc.internal.files.Chunks;
import cnsc.internal.files.Chunks.Chunk;
import cnsc.internal.files.Delimited;
import cnsc.internal.files.Header;
import cnsc.internal.files.Layout;
import cnsc.internal.files.Records;
import java.io.IOException;
import java.util.function.Consumer;

/** Reads GenePattern's GCT, versions 1.2 and 1.3, as it is stored: with a line for each gene. */
public final class Gct {
  private Gct() {}

  public static void read(Chunks chunks, Reading options, Transposition sink, Consumer<String> tell)
      throws IOException {
    Chunk version = chunks.nextLine();
    if (version == null || !version.text().matches("\"?#1\\.[23]\"?\\s*")) {
      throw new IllegalArgumentException(
          "line 1 must be #1.2 or #1.3, as in GCT: correct it, or set --format.");
    }
    boolean annotated = version.text().contains("1.3");
    double[] size = new NumberLines(chunks).next(annotated ? 4 : 2);
    int labels = 1 + (annotated ? (int) NumberLines.whole(size, 0, 3, 0, Header.MOST_COLUMNS) : 1);
    int annotations = annotated ? (int) NumberLines.whole(size, 0, 4, 0, Header.MOST_COLUMNS) : 0;

    chunks.skipLines(options.skip);
    Layout layout =
        new Layout('\t', false, true, options.dialect().decimalMark(), labels + (int) size[2]);
    Records records = new Records(chunks, layout, options.dialect());
    sink.describeRows(new Delimited(records, labels, annotations).read(sink, tell));
    if (sink.attributes() != size[1] || sink.rows() != size[2]) {
      throw NumberLines.refusal(
          size[0],
          "gives %s genes and %s samples, and it has %s and %s with numbers"
              .formatted((long) size[1], (long) size[2], sink.attributes(), sink.rows()));
    }
  }
}
