package cnsc.internal.cli.read;

import cnsc.internal.host.Row;
import cnsc.internal.output.Outputs;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Reads ARFF, dense or sparse, with Weka's own reader. */
final class Arff {
  private Arff() {}

  static void read(Text text, RowSink sink) throws IOException {
    try {
      parse(text, sink);
    } catch (IOException e) {
      // Weka's complaints about syntax are plain exceptions that name a token.
      throw String.valueOf(e.getMessage()).contains("Token[")
          ? new IOException(e.getMessage() + ": it must be well-formed ARFF.", e)
          : e;
    }
  }

  private static void parse(Text text, RowSink sink) throws IOException {
    ArffReader reader = new ArffReader(new BufferedReader(text), 1, false);
    Instances structure = reader.getStructure();
    SortedMap<Integer, PassedColumn> texts = new TreeMap<>();
    List<String> names = new ArrayList<>();
    for (Attribute attribute : Collections.list(structure.enumerateAttributes())) {
      names.add(attribute.name());
      if (attribute.type() != Attribute.NUMERIC) {
        texts.put(attribute.index(), new PassedColumn(attribute));
      }
    }
    sink.start(new Header(names.size(), names, texts));

    Row row = new Row();
    text.rowEnded();
    for (Instance next = reader.readInstance(structure);
        next != null;
        next = reader.readInstance(structure)) {
      Instance instance = next;
      instance.setDataset(structure);
      row.startSparse();
      for (int t = 0; t < instance.numValues(); t++) {
        row.add(instance.index(t), instance.valueSparse(t));
      }
      // The reader has gone past the row's end.
      sink.accept(
          reader.getLineNo() - 1L, instance.weight(), row, column -> cell(instance, column));
      text.rowEnded();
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
}
