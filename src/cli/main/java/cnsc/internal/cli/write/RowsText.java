package cnsc.internal.cli.write;

import cnsc.internal.files.ArffText;
import cnsc.internal.files.FormulaGuard;
import cnsc.internal.files.Numbers;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;

/** The text of some rows of an output file. Numbers lose no digit. For one thread. */
final class RowsText {
  /** An apostrophe at the end of a bare cell could be read as the closing quote of Weka's CSV. */
  private static final QuoteStrategy APOSTROPHES =
      new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int column, String text) {
          return text.endsWith("'");
        }
      };

  private final TableFormat format;
  private final char separator;
  private final int[] sources;
  private final boolean numbersFirst;
  private final StringBuilder text = new StringBuilder();
  private final StringWriter quoted = new StringWriter();
  private final CsvWriter quoting;

  /** Takes for each column of a text table its place among a row's numbers and cells. */
  RowsText(TableFormat format, int[] sources) {
    this.format = format;
    this.sources = sources;
    numbersFirst = ArrayUtils.isSorted(sources);
    separator = format == TableFormat.TSV ? '\t' : ',';
    quoting =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(APOSTROPHES)
            .bufferSize(0)
            .build(quoted);
  }

  /** All that stands above the rows of CSV, TSV or ARFF. */
  static String header(TableFormat format, List<Attribute> columns) {
    if (format == TableFormat.ARFF || format == TableFormat.SPARSE_ARFF) {
      return ArffText.header(new Instances("cnsc", new ArrayList<>(columns), 0));
    }
    RowsText names = new RowsText(format, new int[0]);
    names.addDelimited(
        new double[0], columns.stream().<@Nullable String>map(Attribute::name).toList());
    return names.toString();
  }

  /** Appends a row, whose number counts from 1. */
  void add(long number, TableRow row) {
    switch (format) {
      case CSV, TSV -> {
        if (numbersFirst) {
          addDelimited(row.values(), row.cells());
        } else {
          addDelimited(new double[0], ordered(row));
        }
      }
      case ARFF, SPARSE_ARFF -> addArff(row.values(), row.cells(), row.weight());
      case MTX -> addEntries(number, row.values());
      case NPY -> addBytes(row.values());
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private List<@Nullable String> ordered(TableRow row) {
    double[] values = row.values();
    List<@Nullable String> cells = new ArrayList<>();
    for (int c : sources) {
      cells.add(c < values.length ? number(values[c], "") : row.cells().get(c - values.length));
    }
    return cells;
  }

  private void addDelimited(double[] values, List<@Nullable String> cells) {
    for (double value : values) {
      addNumber(value, values.length + cells.size() == 1 ? "NA" : "").append(separator);
    }
    if (cells.isEmpty()) {
      text.setCharAt(text.length() - 1, '\n');
      return;
    }
    String[] texts = new String[cells.size()];
    Arrays.setAll(texts, t -> FormulaGuard.add(Objects.toString(cells.get(t), "")));
    quoting.writeRecord(texts);
    text.append(quoted.getBuffer());
    quoted.getBuffer().setLength(0);
  }

  /** A sparse row lists every passed cell, since one that is left out reads as the first label. */
  private void addArff(double[] values, List<@Nullable String> cells, double weight) {
    boolean sparse = format == TableFormat.SPARSE_ARFF;
    text.append(sparse ? "{" : "");
    String before = "";
    for (int column = 0; column < sources.length; column++) {
      int c = sources[column];
      if (sparse && c < values.length && values[c] == 0) {
        continue;
      }
      text.append(before).append(sparse ? column + " " : "");
      before = ",";
      if (c < values.length) {
        addNumber(values[c], "?");
      } else {
        String cell = cells.get(c - values.length);
        text.append(cell == null ? "?" : ArffText.quote(cell));
      }
    }
    text.append(sparse ? "}" : "").append(weight == 1 ? "\n" : ",{" + weight + "}\n");
  }

  private void addEntries(long number, double[] values) {
    for (int c = 0; c < values.length; c++) {
      if (values[c] != 0) {
        text.append(number).append(' ').append(c + 1).append(' ');
        addNumber(values[c], "nan").append('\n');
      }
    }
  }

  /** Appends little-endian doubles as one character a byte, to be written in ISO 8859-1. */
  private void addBytes(double[] values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(values);
    text.append(new String(bytes.array(), StandardCharsets.ISO_8859_1));
  }

  private StringBuilder addNumber(double value, String gap) {
    return text.append(number(value, gap));
  }

  private static String number(double value, String gap) {
    return value == 0 ? "0" : Double.isNaN(value) ? gap : Numbers.text(value);
  }
}
