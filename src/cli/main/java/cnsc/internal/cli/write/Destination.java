package cnsc.internal.cli.write;

import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a command writes its table, and in what format. */
public class Destination {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A .csv, .tsv, .arff, .mtx or .npy file, which may end in .gz.")
  public @Nullable Path file;

  @Option(
      names = "--output-format",
      description =
          "csv, tsv, arff, sparse-arff, mtx or npy. The default is what the output's name says, or"
              + " csv.")
  @Nullable TableFormat format;

  /** Whether the user named an output or its format. */
  public boolean isGiven() {
    return file != null || format != null;
  }

  /** The table, which keeps temporary files where the reading does. */
  public TableOutput table(Reading reading, Terminal terminal) {
    return new TableOutput(file, format(), reading.tempDir, terminal);
  }

  /** The given format, or else the one that a file of this name would be read as. */
  TableFormat format() {
    if (format != null) {
      return format;
    }
    String name = file == null ? "" : String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    String ending = name.replaceFirst("\\.gz$", "").replaceFirst("(?s).*\\.|.*", "");
    return switch (ending) {
      case "", "csv" -> TableFormat.CSV;
      case "tsv", "tab", "txt" -> TableFormat.TSV;
      case "arff" -> TableFormat.ARFF;
      case "mtx" -> TableFormat.MTX;
      case "npy" -> TableFormat.NPY;
      default ->
          throw new IllegalArgumentException(
              "Cannot write '%s': a table is not written as .%s, so end its name in .csv, .tsv, .arff, .mtx or .npy."
                  .formatted(file, ending));
    };
  }
}
