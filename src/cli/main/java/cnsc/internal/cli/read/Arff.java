package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import cnsc.internal.output.Outputs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Reads ARFF, dense or sparse, with Weka's own reader. */
final class Arff {
  /** Cells that are read ahead, in search of columns of ids. */
  private static final int LOOKAHEAD = 100_000;

  private Arff() {}

  static void read(Text text, boolean turned, RowSink sink) throws IOException {
    try {
      parse(text, turned, sink);
    } catch (IOException e) {
      // Weka's complaints about syntax are plain exceptions that name a token.
      throw String.valueOf(e.getMessage()).contains("Token[")
          ? new IOException(e.getMessage() + ": it must be well-formed ARFF.", e)
          : e;
    }
  }

  private static void parse(Text text, boolean turned, RowSink sink) throws IOException {
    ArffReader reader = new StrictReader(text);
    Instances structure = reader.getStructure();
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    List<String> names = new ArrayList<>();
    for (Attribute attribute : Collections.list(structure.enumerateAttributes())) {
      names.add(attribute.name());
      if (attribute.type() != Attribute.NUMERIC) {
        texts.put(attribute.index(), new PassedColumn(attribute));
      }
    }
    text.rowEnded();
    List<Line> ahead = new ArrayList<>();
    Line line = Line.next(reader, text, texts.keySet());
    for (;
        line != null && (long) ahead.size() * names.size() < LOOKAHEAD;
        line = Line.next(reader, text, texts.keySet())) {
      ahead.add(line);
    }
    Header header = new Header(names.size(), names, texts);
    sink.start(
        header.with(
            IdColumns.of(
                header,
                c -> ahead.stream().mapToDouble(own -> own.instance().value(c)).toArray(),
                turned)));
    Row row = new Row();
    for (Line early : ahead) {
      early.sendTo(sink, row);
    }
    for (; line != null; line = Line.next(reader, text, texts.keySet())) {
      line.sendTo(sink, row);
    }
  }

  private static @Nullable String cell(Instance instance, int column) {
    Attribute attribute = instance.attribute(column);
    if (instance.isMissing(column)) {
      return null;
    }
    if (attribute.type() == Attribute.NUMERIC) {
      return instance.toString(column, Outputs.ALL_DECIMALS);
    }
    return attribute.isString() && attribute.numValues() == 0 ? "" : instance.stringValue(column);
  }

  /** A row, with a copy of its texts, as the reader holds only the latest row's strings. */
  private record Line(long number, Instance instance, Map<Integer, @Nullable String> texts) {
    static @Nullable Line next(ArffReader reader, Text text, Set<Integer> textColumns)
        throws IOException {
      Instance instance = reader.readInstance(reader.getData());
      if (instance == null) {
        return null;
      }
      text.rowEnded();
      instance.setDataset(reader.getData());
      Map<Integer, @Nullable String> texts = new HashMap<>();
      textColumns.forEach(column -> texts.put(column, cell(instance, column)));
      // The reader has gone past the row's end.
      return new Line(reader.getLineNo() - 1L, instance, texts);
    }

    void sendTo(RowSink sink, Row row) throws IOException {
      row.startSparse();
      for (int t = 0; t < instance.numValues(); t++) {
        row.add(instance.index(t), Numbers.withPlainZero(instance.valueSparse(t)));
      }
      sink.accept(
          number,
          instance.weight(),
          row,
          column -> texts.containsKey(column) ? texts.get(column) : cell(instance, column));
    }
  }

  /** Weka's reader, but for its dropping in silence a value that follows a row's last. */
  private static final class StrictReader extends ArffReader {
    StrictReader(Text text) throws IOException {
      super(new BufferedReader(text), 1, false);
    }

    @Override
    protected double getInstanceWeight() throws IOException {
      double weight = super.getInstanceWeight();
      if (Double.isNaN(weight)
          && m_Tokenizer.ttype != StreamTokenizer.TT_EOL
          && m_Tokenizer.ttype != StreamTokenizer.TT_EOF) {
        throw new IOException(
            "line "
                + getLineNo()
                + " has more values than the header has attributes: mend the line.");
      }
      return weight;
    }
  }
}
