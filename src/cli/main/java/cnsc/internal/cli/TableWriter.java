package cnsc.internal.cli;

import cnsc.internal.cli.read.Numbers;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** Writes rows of numbers, each followed by its passed cells. Numbers lose no digit. */
interface TableWriter {
  void write(double[] values, List<@Nullable String> cells, double weight) throws IOException;

  /** Writes the header. Text that a spreadsheet would run gets an apostrophe in front. */
  static TableWriter csv(Writer out, List<Attribute> columns, char separator) throws IOException {
    CSVPrinter printer =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setRecordSeparator('\n')
            .get()
            .print(out);
    printer.printRecord(columns.stream().map(column -> asText(column.name())));
    return (values, cells, weight) ->
        printer.printRecord(
            Stream.concat(
                numbers(values, ""), cells.stream().map(cell -> cell == null ? "" : asText(cell))));
  }

  /** Writes the header. */
  static TableWriter arff(Writer out, List<Attribute> columns) throws IOException {
    out.write(new Instances("cnsc", new ArrayList<>(columns), 0).toString());
    return (values, cells, weight) -> {
      Stream<String> texts = cells.stream().map(cell -> cell == null ? "?" : Utils.quote(cell));
      out.write(
          Stream.concat(numbers(values, "?"), texts)
              .collect(Collectors.joining(",", "", weight == 1 ? "\n" : ",{" + weight + "}\n")));
    };
  }

  static String asText(String cell) {
    return cell.matches("(?s)\\s*[-=+@\t\r].*") && !Numbers.isPlain(cell) ? "'" + cell : cell;
  }

  private static Stream<String> numbers(double[] values, String gap) {
    return Arrays.stream(values)
        .mapToObj(
            value ->
                value == (int) value
                    ? Integer.toString((int) value)
                    : Double.isNaN(value) ? gap : Double.toString(value));
  }
}
