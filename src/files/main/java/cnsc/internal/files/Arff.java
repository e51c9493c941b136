package cnsc.internal.files;

import cnsc.internal.files.Chunks.Chunk;
import cnsc.spi.Row;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Reads ARFF, dense or sparse, on all cores. Weka's own reader parses each chunk of lines. */
public final class Arff {
  /** Cells that are read ahead, in search of columns of ids. */
  private static final int LOOKAHEAD = 100_000;

  private static final Pattern DATA = Pattern.compile("(?im)^[ \\t]*@data\\b");

  /** More decimals than any double has. */
  private static final int ALL_DECIMALS = 340;

  private record Line(long number, Instance instance) {}

  private Arff() {}

  /** Reads a whole file into memory. */
  static Instances instances(InputStream bytes, Charset encoding) throws IOException {
    try {
      Instances data = new StrictReader(open(bytes, encoding)).getData();
      requireDecoded(data);
      return data;
    } catch (IOException e) {
      throw explained(e);
    }
  }

  /** Hands a file's rows to a sink. */
  public static void read(InputStream bytes, Charset encoding, boolean turned, RowSink sink)
      throws IOException {
    try {
      parse(new Chunks(open(bytes, encoding)), turned, sink);
    } catch (IOException e) {
      throw explained(e);
    }
  }

  /** A comment may be in any encoding, so only the names and the values are checked. */
  private static Reader open(InputStream bytes, Charset encoding) throws IOException {
    return Text.open(bytes, encoding, CodingErrorAction.REPLACE);
  }

  private static void requireDecoded(Instances data) throws CharacterCodingException {
    for (Attribute attribute : Collections.list(data.enumerateAttributes())) {
      if (attribute.name().contains(Text.UNDECODED)
          || IntStream.range(0, attribute.numValues())
              .anyMatch(v -> attribute.value(v).contains(Text.UNDECODED))) {
        throw new CharacterCodingException();
      }
    }
  }

  private static void parse(Chunks chunks, boolean turned, RowSink sink) throws IOException {

    Instances structure = structure(header(chunks));
    requireDecoded(structure);
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    List<String> names = new ArrayList<>();
    for (Attribute attribute : Collections.list(structure.enumerateAttributes())) {
      names.add(attribute.name());
      if (attribute.type() != Attribute.NUMERIC) {
        texts.put(attribute.index(), new PassedColumn(attribute));
      }
    }
    List<Line> ahead = new ArrayList<>();
    while ((long) ahead.size() * names.size() < LOOKAHEAD) {
      Chunk chunk = chunks.next();
      if (chunk == null) {
        break;
      }
      ahead.addAll(lines(chunk, structure));
    }
    Header header = new Header(names.size(), names, texts);
    sink.start(IdColumns.setAside(header, ahead.stream().map(Line::instance).toList(), turned));
    RowSink.commit(prepare(ahead, sink));
    InOrder.map(chunks::next, chunk -> prepare(lines(chunk, structure), sink), RowSink::commit);
  }

  /** The text up to and with the word that starts the rows. */
  private static String header(Chunks chunks) throws IOException {
    StringBuilder header = new StringBuilder();
    for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
      Matcher data = DATA.matcher(chunk.text());
      if (data.find()) {
        String last = chunk.text().substring(0, data.end());
        chunks.giveBack(
            new Chunk(chunk.text().substring(data.end()), chunk.firstLine() + Chunks.lines(last)));
        return header + last + "\n";
      }
      Chunks.requireShort(header.append(chunk.text()).length());
    }
    return header.toString();
  }

  private static List<Line> lines(Chunk chunk, Instances structure) {
    try {
      ArffReader reader = new StrictReader(chunk, ownCopy(structure));
      Instances data = reader.getData();
      List<Line> lines = new ArrayList<>();
      for (Instance row = reader.readInstance(data); row != null; row = reader.readInstance(data)) {
        row.setDataset(data);
        // The reader has gone past the row's end.
        lines.add(new Line(reader.getLineNo() - 1L, row));
      }
      if (chunk.text().contains(Text.UNDECODED)) {
        requireDecoded(data);
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(explained(e));
    }
  }

  /**
   * A header into which one thread may write its strings. Each attribute's first string is empty,
   * as a sparse row that lists none refers to it. Dates are strings, so they pass through as they
   * are written, in whatever language.
   */
  private static Instances ownCopy(Instances structure) throws IOException {
    Instances copy =
        structure.checkForAttributeType(Attribute.RELATIONAL)
            ? structure(ArffText.header(structure))
            : structure.stringFreeStructure();
    for (int a = 0; a < copy.numAttributes(); a++) {
      if (copy.attribute(a).isDate()) {
        copy.replaceAttributeAt(new Attribute(copy.attribute(a).name(), true), a);
      }
      if (copy.attribute(a).isString()) {
        copy.attribute(a).addStringValue("");
      }
    }
    return copy;
  }

  private static Instances structure(String header) throws IOException {
    return new ArffReader(new StringReader(header), 1, false).getStructure();
  }

  private static List<RowSink.Ready> prepare(List<Line> lines, RowSink sink) {
    Row row = new Row();
    List<RowSink.Ready> prepared = new ArrayList<>();
    for (Line line : lines) {
      Instance instance = line.instance();
      if (instance instanceof DenseInstance) {
        Numbers.setDense(instance.toDoubleArray(), row);
      } else {
        row.startSparse();
        for (int t = 0; t < instance.numValues(); t++) {
          row.add(instance.index(t), Numbers.withPlainZero(instance.valueSparse(t)));
        }
      }
      prepared.add(
          sink.prepare(line.number(), instance.weight(), row, column -> cell(instance, column)));
    }
    return prepared;
  }

  /** Weka's complaints about syntax are plain exceptions that name a token. */
  private static IOException explained(IOException problem) {
    if (String.valueOf(problem.getMessage()).contains(Text.UNDECODED)) {
      return new CharacterCodingException();
    }
    return String.valueOf(problem.getMessage()).contains("Token[")
        ? new IOException(problem.getMessage() + ": it must be well-formed ARFF.", problem)
        : problem;
  }

  private static @Nullable String cell(Instance instance, int column) {
    if (instance.isMissing(column)) {
      return null;
    }
    return instance.attribute(column).type() == Attribute.NUMERIC
        ? instance.toString(column, ALL_DECIMALS)
        : instance.stringValue(column);
  }

  /** Weka's reader, but for its dropping in silence a value that follows a row's last. */
  private static final class StrictReader extends ArffReader {
    StrictReader(Reader whole) throws IOException {
      super(new BufferedReader(whole));
    }

    StrictReader(Chunk chunk, Instances structure) throws IOException {
      super(new StringReader(chunk.text()), structure, (int) chunk.firstLine(), 1, false);
      setRetainStringValues(true);
    }

    /** Weka counts from a chunk's first line in its messages, and from one further here. */
    @Override
    public int getLineNo() {
      return super.getLineNo() - Math.min(1, m_Lines);
    }

    @Override
    protected double getInstanceWeight() throws IOException {
      int next = m_Tokenizer.nextToken();
      m_Tokenizer.pushBack();
      double weight = super.getInstanceWeight();
      if (Double.isNaN(weight)
          && next != StreamTokenizer.TT_EOL
          && next != StreamTokenizer.TT_EOF) {
        throw new IOException(
            "line "
                + getLineNo()
                + " has more values than the header has attributes: correct the line.");
      }
      return weight;
    }
  }
}
