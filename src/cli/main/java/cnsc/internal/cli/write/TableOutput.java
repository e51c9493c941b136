package cnsc.internal.cli.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import cnsc.Units;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.IoConsumer;
import cnsc.internal.files.Packed;
import cnsc.spi.Naming;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;

/**
 * A table that is to be written: columns of numbers, and then columns that pass through.
 *
 * @param file null for standard output
 * @param order the names of the columns in another order, if they are to stand so
 */
public record TableOutput(
    @Nullable Path file, TableFormat format, Path tempDir, Terminal terminal, List<String> order) {
  public TableOutput(@Nullable Path file, TableFormat format, Path tempDir, Terminal terminal) {
    this(file, format, tempDir, terminal, List.of());
  }

  /**
   * This table with its columns in the order of these names, behind any that are not among them.
   */
  TableOutput ordered(List<String> names) {
    return new TableOutput(file, format, tempDir, terminal, names);
  }

  /** Columns of text with these names. */
  public static List<Attribute> texts(String... names) {
    return Stream.of(names).map(name -> new Attribute(name, true)).toList();
  }

  /** Writes a short table. */
  public void write(List<String> names, List<Attribute> passed, Stream<TableRow> rows)
      throws IOException {
    List<TableRow> all = rows.toList();
    write(names, passed, null, writer -> writer.write(all.size(), all::get));
  }

  /**
   * Writes a table of any length. A new column is renamed if a passed one has its name.
   *
   * @param units what the numbers measure, if they are codes
   */
  void write(
      List<String> names,
      List<Attribute> passed,
      @Nullable Units units,
      IoConsumer<TableWriter> content)
      throws IOException {
    WholeFile.Content bytes;
    if (format == TableFormat.MTX || format == TableFormat.NPY) {
      requireNumbers(names, passed);
      bytes = out -> writeMatrix(out, names.size(), units, content);
    } else {
      Set<String> taken = new HashSet<>(passed.stream().map(Attribute::name).toList());
      List<Attribute> columns = new ArrayList<>();
      names.forEach(name -> columns.add(new Attribute(Naming.unique(name, taken))));
      columns.addAll(passed);
      Map<String, Integer> places = new HashMap<>();
      order.forEach(name -> places.putIfAbsent(name, places.size()));
      int[] sources =
          IntStream.range(0, columns.size())
              .boxed()
              .sorted(Comparator.comparing(c -> places.getOrDefault(columns.get(c).name(), -1)))
              .mapToInt(c -> c)
              .toArray();
      List<Attribute> header = Arrays.stream(sources).mapToObj(columns::get).toList();
      bytes =
          out -> {
            out.write(RowsText.header(format, header).getBytes(UTF_8));
            content.accept(new TableWriter(format, out, names.size(), sources));
          };
    }
    if (file == null) {
      bytes.writeTo(terminal.out());
      terminal.requireOutput();
      return;
    }
    Packed.write(file, bytes);
  }

  private void requireNumbers(List<String> names, List<Attribute> passed) {
    String limit =
        (format == TableFormat.MTX ? "Matrix Market" : "NumPy's format") + " holds numbers alone";
    if (names.isEmpty()) {
      throw new IllegalArgumentException(limit + ": write this table as CSV.");
    }
    if (!passed.isEmpty()) {
      terminal.tell("Warning: " + limit + ", so the columns that pass through are left out.");
    }
  }

  /**
   * A matrix's header counts its rows or entries, so these wait in a temporary file, which vanishes
   * however the run ends.
   */
  private void writeMatrix(
      OutputStream out, int width, @Nullable Units units, IoConsumer<TableWriter> content)
      throws IOException {
    try (FileChannel waiting =
        FileChannel.open(
            Files.createTempFile(tempDir, "cnsc-", ".rows"), READ, WRITE, DELETE_ON_CLOSE)) {
      TableWriter writer =
          new TableWriter(format, Channels.newOutputStream(waiting), width, new int[0]);
      content.accept(writer);
      out.write(writer.matrixHeader(units));
      Channels.newInputStream(waiting.position(0)).transferTo(out);
    }
  }
}
