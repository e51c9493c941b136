package cnsc.internal.cli.read;

import cnsc.internal.data.Row;
import cnsc.internal.weka.DataFiles;
import cnsc.internal.weka.Selection;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Reads ARFF, dense or sparse, with Weka's own reader. */
final class Arff {
  private Arff() {}

  static void read(BoundedText text, RowSink sink) throws IOException {
    try {
      parse(text, sink);
    } catch (IOException e) {
      // Weka's complaints about syntax are plain exceptions that name a token.
      throw String.valueOf(e.getMessage()).contains("Token[")
          ? new IOException(e.getMessage() + ": it must be well-formed ARFF.", e)
          : e;
    }
  }

  private static void parse(BoundedText text, RowSink sink) throws IOException {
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
    Selection all = new Selection(numeric(names), MathArrays.natural(names.size()));
    Row row = new Row();
    text.rowEnded();
    for (Instance next = reader.readInstance(structure);
        next != null;
        next = reader.readInstance(structure)) {
      Instance instance = next;
      instance.setDataset(structure);
      all.table(instance, 0).read(0, row);
      // The reader has gone past the row's end.
      sink.accept(
          reader.getLineNo() - 1L, instance.weight(), row, column -> cell(instance, column));
      text.rowEnded();
    }
  }

  /** A header under which every attribute takes one column. */
  private static Instances numeric(List<String> names) {
    return new Instances("", new ArrayList<>(names.stream().map(Attribute::new).toList()), 0);
  }

  private static @Nullable String cell(Instance instance, int column) {
    Attribute attribute = instance.attribute(column);
    if (instance.isMissing(column)) {
      return null;
    }
    if (attribute.type() == Attribute.NUMERIC) {
      return instance.toString(column, DataFiles.ALL_DECIMALS);
    }
    return attribute.isString() && attribute.numValues() == 0 ? "" : instance.stringValue(column);
  }
}
