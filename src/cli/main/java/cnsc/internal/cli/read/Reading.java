package cnsc.internal.cli.read;

import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jfree.data.io.CSV;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a data file. */
public class Reading {
  private static final int NAMES_SHOWN = 6;

  /** The kinds of file. */
  enum Format {
    ARFF("arff"),
    CSV("csv"),
    TSV("tsv", "tab", "txt"),
    LIBSVM("libsvm", "svm", "svmlight"),
    MTX("mtx");

    private final String endings;

    Format(String... endings) {
      this.endings = String.join("|", endings);
    }
  }

  @Option(
      names = "--format",
      description = "arff, csv, tsv, libsvm or mtx, if the file's name does not tell.")
  @Nullable Format format;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "A column to pass through uncoded. It may be given several times.")
  Set<String> classes = new HashSet<>();

  @Option(
      names = "--columns",
      paramLabel = "RANGE",
      description =
          "The attributes to code: positions such as first-3,5,8-last, or FIRST:LAST by name. If"
              + " the names are numbers, FIRST and LAST are bounds.")
  String columns = "";

  @Option(
      names = "--drop-rest",
      description = "Leave out the numeric columns that are not coded, but for those of --class.")
  boolean dropRest;

  @Option(
      names = "--transpose",
      description =
          "The file's rows are attributes, as genes often are. For a mosaic: images are stored"
              + " column by column.")
  boolean transpose;

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description = "What separates cells, such as ';' or tab.")
  String separator = "";

  @Option(names = "--decimal-comma", description = "Numbers are written like 1,5.")
  boolean decimalComma;

  @Option(
      names = "--skip",
      paramLabel = "LINES",
      description = "The number of lines above the header.")
  int skip;

  @Option(names = "--no-header", description = "The first line is data.")
  boolean noHeader;

  @Option(names = "--header", description = "The first line is names, even if they are numbers.")
  boolean header;

  @Option(
      names = "--missing",
      paramLabel = "TEXT",
      description =
          "A further mark for a missing value, beside an empty cell, ?, NA, N/A, NaN and null.")
  Set<String> missing = new HashSet<>();

  @Option(
      names = "--temp-dir",
      paramLabel = "FOLDER",
      description = "Where the parsed data is kept during the run.")
  Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

  public Reading() {}

  public boolean transposes() {
    return transpose;
  }

  /** Parses the file, and tells which columns are coded. */
  public Cache read(Path file, Wanted wanted, Terminal terminal) throws IOException {
    Spool spool = new Spool(tempDir);
    try (InputStream bytes = terminal.following("Reading", file)) {
      CacheWriter writer = new CacheWriter(spool, this, wanted);
      BoundedText text = BoundedText.of(bytes, name(file));
      if (transpose) {
        try (Entries entries = new Entries(tempDir)) {
          Transposition turned = new Transposition(entries, terminal::tell);
          parse(file, text, turned);
          turned.replay(writer);
        }
      } else {
        parse(file, text, writer);
      }
      Cache cache =
          writer.finish(
              transpose ? "column" : format(file) == Format.MTX ? "row" : "line", terminal::tell);
      terminal.tell(describe(cache));
      return cache;
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      spool.close();
      throw BoundedText.unreadable("'" + file + "'", e);
    }
  }

  private void parse(Path file, BoundedText text, RowSink sink) throws IOException {
    switch (format(file)) {
      case ARFF -> Arff.read(text, sink);
      case CSV -> new Delimited(text, separator(','), this).read(sink);
      case TSV -> new Delimited(text, separator('\t'), this).read(sink);
      case LIBSVM -> LibSvm.read(text, sink);
      case MTX -> {
        try (Entries entries = new Entries(tempDir)) {
          new MatrixMarket(text).read(entries, sink);
        }
      }
    }
  }

  private static String name(Path file) {
    return file.toString().toLowerCase(Locale.ROOT);
  }

  public static boolean hasKnownEnding(Path file) {
    return byEnding(file).isPresent();
  }

  private static Optional<Format> byEnding(Path file) {
    return Arrays.stream(Format.values())
        .filter(known -> name(file).matches("(?s).*\\.(" + known.endings + ")(\\.gz)?"))
        .findFirst();
  }

  private Format format(Path file) {
    return format != null
        ? format
        : byEnding(file)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "its name does not tell its format: set --format."));
  }

  private char separator(char usual) {
    String given = separator.replace("tab", "\t").replace("\\t", "\t");
    if (given.length() > 1) {
      throw new IllegalArgumentException("--separator must be one character, or tab.");
    }
    return given.isEmpty() ? usual : given.charAt(0);
  }

  private static String describe(Cache cache) {
    List<String> names = cache.names();
    String coded = some(names);
    String passed = some(cache.passed().stream().map(PassedColumn::name).toList());
    return "Read "
        + cache.rows()
        + " rows. Coding "
        + cache.width()
        + " columns"
        + (coded.isEmpty() ? "" : ": " + coded)
        + "."
        + (passed.isEmpty() ? "" : " Passing through: " + passed + ".");
  }

  private static String some(List<String> names) {
    return names.size() <= NAMES_SHOWN
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, NAMES_SHOWN - 1))
            + " ... "
            + names.get(names.size() - 1);
  }
}
