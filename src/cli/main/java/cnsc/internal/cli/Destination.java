package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.Naming;
import cnsc.internal.host.WholeFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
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
      description = "A .csv, .tsv, .arff or .mtx file, which may end in .gz.")
  @Nullable Path file;

  @Option(
      names = "--output-format",
      description =
          "csv, tsv, arff, sparse-arff or mtx. The default is what the output's name says, or csv.")
  @Nullable TableFormat format;

  /** Refuses, before any long work, a place that cannot be written or that the command reads. */
  static void requireWritable(@Nullable Path output, @Nullable Path... others) throws IOException {
    if (output != null) {
      WholeFile.requireWritable(
          output, Stream.of(others).filter(Objects::nonNull).toArray(Path[]::new));
    }
  }

  /** Whether the file's name has this ending, perhaps before .gz. */
  boolean endsIn(String ending) {
    return String.valueOf(file).matches("(?is).*\\." + ending + "(\\.gz)?");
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
    if (format() == TableFormat.MTX && (names.isEmpty() || !passed.isEmpty())) {
      if (names.isEmpty()) {
        throw new IllegalArgumentException(
            "Matrix Market holds numbers alone: write this table as CSV.");
      }
      terminal.tell(
          "Warning: Matrix Market holds numbers alone, so the columns that pass through are left"
              + " out.");
    }
    if (file == null) {
      write(terminal.out(), columns, names.size(), content);
      terminal.requireOutput();
      return;
    }
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed = endsIn("gz") ? new GZIPOutputStream(out) : out) {
            write(packed, columns, names.size(), content);
          }
        });
  }

  private TableFormat format() {
    return format != null
        ? format
        : Stream.of(TableFormat.values())
            .filter(known -> endsIn(known.toString()))
            .findFirst()
            .orElse(TableFormat.CSV);
  }

  private void write(OutputStream out, List<Attribute> columns, int numbers, Content content)
      throws IOException {
    if (format() == TableFormat.MTX) {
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
  private static void writeMatrix(OutputStream out, int numbers, Content content)
      throws IOException {
    try (FileChannel waiting =
        FileChannel.open(
            Files.createTempFile("cnsc-", ".mtx"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      Writer text = new BufferedWriter(Channels.newWriter(waiting, UTF_8), 1 << 16);
      TableWriter writer = new TableWriter(TableFormat.MTX, text, numbers);
      content.writeTo(writer);
      text.flush();
      out.write(writer.matrixHeader().getBytes(UTF_8));
      Channels.newInputStream(waiting.position(0)).transferTo(out);
    }
  }
}
