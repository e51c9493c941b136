package cnsc.internal.cli;

import cnsc.internal.cli.read.Numbers;
import cnsc.internal.host.Setting;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** A kind of output file. Numbers lose no digit. */
enum TableFormat {
  CSV,
  TSV,
  ARFF,
  SPARSE_ARFF,
  MTX;

  private static final Pattern RUNS = Pattern.compile("\\s*[-=+@\t\r]");

  /** All that stands above the rows. Matrix Market's depends on them, and is not written here. */
  String header(List<Attribute> columns) {
    return switch (this) {
      case CSV, TSV ->
          delimited(
              new double[0], columns.stream().<@Nullable String>map(Attribute::name).toList());
      case ARFF, SPARSE_ARFF -> new Instances("cnsc", new ArrayList<>(columns), 0).toString();
      case MTX -> "";
    };
  }

  /**
   * The text of a row of numbers and its passed cells. Rows count from 1. It may run on any thread.
   */
  String row(long number, double[] values, List<@Nullable String> cells, double weight) {
    String ending = weight == 1 ? "\n" : ",{" + weight + "}\n";
    return switch (this) {
      case CSV, TSV -> delimited(values, cells);
      case ARFF ->
          Stream.concat(
                  Arrays.stream(values).mapToObj(value -> number(value, "?")),
                  cells.stream().map(TableFormat::quoted))
              .collect(Collectors.joining(",", "", ending));
      // Passed cells are always listed, as a sparse row would give one that is not its first label.
      case SPARSE_ARFF ->
          Stream.concat(
                  nonzeros(values).mapToObj(c -> c + " " + number(values[c], "?")),
                  IntStream.range(0, cells.size())
                      .mapToObj(t -> (values.length + t) + " " + quoted(cells.get(t))))
              .collect(Collectors.joining(",", "{", "}" + ending));
      case MTX ->
          nonzeros(values)
              .mapToObj(c -> number + " " + (c + 1) + " " + number(values[c], "nan") + "\n")
              .collect(Collectors.joining());
    };
  }

  /** Text that a spreadsheet would run gets an apostrophe in front. */
  private String delimited(double[] values, List<@Nullable String> cells) {
    char separator = this == TSV ? '\t' : ',';
    StringWriter text = new StringWriter();
    StringBuilder numbers = new StringBuilder();
    for (double value : values) {
      numbers
          .append(number(value, values.length + cells.size() == 1 ? "NA" : ""))
          .append(separator);
    }
    if (cells.isEmpty()) {
      return numbers.substring(0, numbers.length() - 1) + "\n";
    }
    CsvWriter.builder()
        .fieldSeparator(separator)
        .lineDelimiter(LineDelimiter.LF)
        .bufferSize(0)
        .build(text)
        .writeRecord(cells.stream().map(cell -> cell == null ? "" : asText(cell)).toList());
    return numbers.append(text).toString();
  }

  private static String asText(String cell) {
    return RUNS.matcher(cell).lookingAt() && !Numbers.isPlain(cell) ? "'" + cell : cell;
  }

  private static IntStream nonzeros(double[] values) {
    return IntStream.range(0, values.length).filter(c -> values[c] != 0);
  }

  private static String number(double value, String gap) {
    return Double.isNaN(value) ? gap : Numbers.text(value);
  }

  private static String quoted(@Nullable String cell) {
    return cell == null ? "?" : Utils.quote(cell);
  }

  @Override
  public String toString() {
    return Setting.word(this);
  }
}
