package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.Units;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Naming;
import cnsc.spi.WholeFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weka.core.Attribute;

/** Where a command writes its table, and in what format. */
final class Destination {

  /** Writes all rows. */
  interface Content {
    void writeTo(TableWriter writer) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A .csv, .tsv, .arff, .mtx or .npy file, which may end in .gz.")
  @Nullable Path file;

  @Option(
      names = "--output-format",
      description =
          "csv, tsv, arff, sparse-arff, mtx or npy. The default is what the output's name says, or"
              + " csv.")
  @Nullable TableFormat format;

  /** What the codes measure, if it is a table of codes, for a format that has no column names. */
  @Nullable Units units;

  /** Refuses a name that promises a format which is not written. */
  void requireFormat() {
    if (format == null && TableFormat.ofEnding(ending()).isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot write '"
              + file
              + "': a table is not written as ."
              + ending()
              + ", so end its name in .csv, .tsv, .arff, .mtx or .npy.");
    }
  }

  /** The ending of the file's name, before any .gz, in lower case; empty if it has none. */
  String ending() {
    String name = file == null ? "" : String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return name.replaceFirst("\\.gz$", "").replaceFirst("(?s).*\\.|.*", "");
  }

  /** New columns give way to passed ones of the same name. */
  void write(List<String> names, List<Attribute> passed, Terminal terminal, Content content)
      throws IOException {
    Set<String> taken =
        passed.stream().map(Attribute::name).collect(Collectors.toCollection(HashSet::new));
    List<Attribute> columns =
        Stream.concat(
                names.stream().map(name -> new Attribute(Naming.unique(name, taken))),
                passed.stream())
            .toList();
    if (format().holdsNumbersAlone() && (names.isEmpty() || !passed.isEmpty())) {
      String kind = format() == TableFormat.MTX ? "Matrix Market" : "NumPy's format";
      if (names.isEmpty()) {
        throw new IllegalArgumentException(kind + " holds numbers alone: write this table as CSV.");
      }
      terminal.tell(
          "Warning: "
              + kind
              + " holds numbers alone, so the columns that pass through are left"
              + " out.");
    }
    if (file == null) {
      write(terminal.out(), columns, names.size(), content);
      terminal.requireOutput();
      return;
    }
    boolean packs = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed = packs ? new GZIPOutputStream(out) : out) {
            write(packed, columns, names.size(), content);
          }
        });
  }

  TableFormat format() {
    return format != null ? format : TableFormat.ofEnding(ending()).orElseThrow();
  }

  private void write(OutputStream out, List<Attribute> columns, int numbers, Content content)
      throws IOException {
    if (format().holdsNumbersAlone()) {
      writeMatrix(out, numbers, content);
      return;
    }
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    text.write(format().header(columns));
    content.writeTo(new TableWriter(format(), text, numbers));
    text.flush();
  }

  /**
   * The header counts the entries, which therefore wait in a file that vanishes with its channel.
   */
  private void writeMatrix(OutputStream out, int numbers, Content content) throws IOException {
    try (FileChannel waiting =
        FileChannel.open(
            Files.createTempFile("cnsc-", ".mtx"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      Writer text =
          new BufferedWriter(Channels.newWriter(waiting, StandardCharsets.ISO_8859_1), 1 << 16);
      TableWriter writer = new TableWriter(format(), text, numbers);
      content.writeTo(writer);
      text.flush();
      out.write(writer.matrixHeader(units));
      Channels.newInputStream(waiting.position(0)).transferTo(out);
    }
  }
}
