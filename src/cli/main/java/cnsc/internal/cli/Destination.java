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
import java.nio.file.Path;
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
  /** The kinds of table. */
  enum Format {
    CSV,
    TSV,
    ARFF
  }

  /** Writes all rows. */
  interface Content {
    void writeTo(TableWriter writer) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A .csv, .tsv or .arff file, which may end in .gz.")
  @Nullable Path file;

  @Option(
      names = "--output-format",
      description = "csv, tsv or arff. The default is what the output's name says, or csv.")
  @Nullable Format format;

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
    if (file == null) {
      write(terminal.out(), columns, content);
      terminal.requireOutput();
      return;
    }
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed = endsIn("gz") ? new GZIPOutputStream(out) : out) {
            write(packed, columns, content);
          }
        });
  }

  private void write(OutputStream out, List<Attribute> columns, Content content)
      throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    Format chosen =
        format != null
            ? format
            : endsIn("arff") ? Format.ARFF : endsIn("tsv") ? Format.TSV : Format.CSV;
    content.writeTo(
        chosen == Format.ARFF
            ? TableWriter.arff(text, columns)
            : TableWriter.csv(text, columns, chosen == Format.TSV ? '\t' : ','));
    text.flush();
  }
}
