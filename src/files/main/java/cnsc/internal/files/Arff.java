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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
      parse(open(bytes, encoding), turned, sink);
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

  /** Dates pass through as they are written, so the language of their months does not matter. */
  private static Instances withDatesAsText(Instances structure) {
    Instances copy = structure.stringFreeStructure();
    for (int a = 0; a < copy.numAttributes(); a++) {
      if (copy.attribute(a).isDate()) {
        copy.replaceAttributeAt(new Attribute(copy.attribute(a).name(), true), a);
      }
    }
    return copy;
  }

  private static void parse(Reader text, boolean turned, RowSink sink) throws IOException {
    Chunks chunks = new Chunks(text);
    Instances structure = new ArffReader(new StringReader(header(chunks)), 1, false).getStructure();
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
      ahead.addAll(lines(chunk, structure, texts.keySet()));
    }
    Header header = new Header(names.size(), names, texts);
    sink.start(
        header.with(IdColumns.of(header, ahead.stream().map(Line::instance).toList(), turned)));
    RowSink.commit(prepare(ahead, sink));
    chunks.parseAll(
        chunk -> prepare(lines(chunk, structure, texts.keySet()), sink), RowSink::commit);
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

  private static List<Line> lines(Chunk chunk, Instances structure, Set<Integer> textColumns) {
    List<Line> lines = new ArrayList<>();

    try {
      ArffReader reader = new StrictReader(chunk, structure);
      for (Line line = Line.next(reader, textColumns);
          line != null;
          line = Line.next(reader, textColumns)) {
        lines.add(line);
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(explained(e));
    }
  }

  private static List<RowSink.Ready> prepare(List<Line> lines, RowSink sink) {
    Row row = new Row();
    return lines.stream().map(line -> line.prepare(sink, row)).toList();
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
    Attribute attribute = instance.attribute(column);
    if (instance.isMissing(column)) {
      return null;
    }
    if (attribute.type() == Attribute.NUMERIC) {
      return instance.toString(column, ALL_DECIMALS);
    }
    return attribute.isString() && attribute.numValues() == 0 ? "" : instance.stringValue(column);
  }

  /** A row, with a copy of its texts, as the reader holds only the latest row's strings. */
  private record Line(long number, Instance instance, Map<Integer, @Nullable String> texts) {
    static @Nullable Line next(ArffReader reader, Set<Integer> textColumns) throws IOException {
      Instance instance = reader.readInstance(reader.getData());
      if (instance == null) {
        return null;
      }
      instance.setDataset(reader.getData());
      Map<Integer, @Nullable String> texts = new HashMap<>();
      for (int column : textColumns) {
        String text = cell(instance, column);
        if (text != null && text.contains(Text.UNDECODED)) {
          throw new CharacterCodingException();
        }
        texts.put(column, text);
      }
      // The reader has gone past the row's end.
      return new Line(reader.getLineNo() - 1L, instance, texts);
    }

    RowSink.Ready prepare(RowSink sink, Row row) {
      if (instance instanceof DenseInstance) {
        Numbers.setDense(instance.toDoubleArray(), row);
      } else {
        row.startSparse();
        for (int t = 0; t < instance.numValues(); t++) {
          row.add(instance.index(t), Numbers.withPlainZero(instance.valueSparse(t)));
        }
      }
      return sink.prepare(
          number,
          instance.weight(),
          row,
          column -> texts.containsKey(column) ? texts.get(column) : cell(instance, column));
    }
  }

  /** Weka's reader, but for its dropping in silence a value that follows a row's last. */
  private static final class StrictReader extends ArffReader {
    StrictReader(Reader whole) throws IOException {
      super(new BufferedReader(whole));
    }

    StrictReader(Chunk chunk, Instances structure) throws IOException {
      super(new StringReader(chunk.text()), ownCopy(structure), (int) chunk.firstLine(), 1, false);
    }

    /** Weka counts from a chunk's first line in its messages, and from one further here. */
    @Override
    public int getLineNo() {
      return super.getLineNo() - Math.min(1, m_Lines);
    }

    /** The reader writes strings into its attributes, so no two threads may share them. */
    private static Instances ownCopy(Instances structure) throws IOException {
      return withDatesAsText(
          structure.checkForAttributeType(Attribute.RELATIONAL)
              ? new ArffReader(new StringReader(ArffText.header(structure)), 1, false)
                  .getStructure()
              : structure);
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
                + " has more values than the header has attributes: mend the line.");
      }
      return weight;
    }
  }
}
