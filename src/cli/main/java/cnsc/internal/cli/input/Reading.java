package cnsc.internal.cli.input;

import cnsc.internal.files.DecimalMark;
import cnsc.internal.files.Dialect;
import cnsc.internal.files.Numbers;
import cnsc.internal.files.Unpacked;
import cnsc.spi.Refusal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a data file. */
public class Reading {
  private static final int NAMES_SHOWN = 6;

  /** The kinds of file. */
  public enum Format {
    ARFF("arff"),
    CSV("csv"),
    TSV("tsv", "tab", "txt"),
    LIBSVM("libsvm", "svm", "svmlight"),
    MTX("mtx"),
    GCT("gct"),
    TRIPLETS("triplets"),
    DOCWORD("docword");

    private final String endings;

    Format(String... endings) {
      this.endings = String.join("|", endings);
    }
  }

  @Option(
      names = "--format",
      description =
          "arff, csv, tsv, libsvm, mtx, gct, triplets or docword, if the file's name does not"
              + " tell. In triplets of ratings, unlisted cells are missing by default.")
  public @Nullable Format format;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "A column to pass through uncoded. It may be given several times.")
  public Set<String> classes = new HashSet<>();

  @Option(
      names = "--columns",
      paramLabel = "RANGE",
      description =
          "The attributes to code: positions such as first-3,5,8-last, or FIRST:LAST by name. If"
              + " the names are numbers, FIRST and LAST are bounds.")
  public String columns = "";

  @Option(
      names = "--exclude",
      paramLabel = "PATTERN",
      description =
          "Attributes whose names match are not coded. In the pattern, * is any text and ? any"
              + " character; one that starts with ^ is a regular expression. It may be given"
              + " several times.")
  public List<String> excluded = new ArrayList<>();

  @Option(
      names = "--drop-rest",
      description = "Leave out the numeric columns that are not coded, except those of --class.")
  public boolean dropRest;

  @Option(
      names = "--transpose",
      description =
          "The file's rows are attributes, as genes often are. For a mosaic: images are stored"
              + " column by column.")
  public boolean transpose;

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description =
          "What separates cells, such as ';', tab or space. Default: what the first lines show.")
  public String separator = "";

  @Option(names = "--decimal-comma", description = "Numbers are written like 1,5 or 1.234,5.")
  boolean decimalComma;

  @Option(names = "--decimal-point", description = "Numbers are written like 1.5 or 1,234.5.")
  boolean decimalPoint;

  @Option(
      names = "--skip",
      paramLabel = "LINES",
      description = "The number of lines above the header.")
  public int skip;

  @Option(names = "--no-header", description = "The first line is data.")
  public boolean noHeader;

  @Option(names = "--header", description = "The first line is names, even if they are numbers.")
  public boolean header;

  @Option(
      names = "--missing",
      paramLabel = "TEXT",
      description =
          "A further mark for a missing value, beside an empty cell, ?, NA, N/A, NaN and null.")
  public Set<String> missing = new HashSet<>();

  @Option(
      names = "--comment",
      paramLabel = "TEXT",
      description =
          "Lines of a table that start with this are skipped. It may be given several times.")
  List<String> comments = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text's encoding, such as windows-1252 or UTF-16. Default: UTF-8.")
  public Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--escape",
      description = "A quote in quoted text is written \\\", as R's write.table does.")
  boolean escape;

  @Option(
      names = "--zero-based",
      description = "LibSVM's indices count from 0, as scikit-learn writes them.")
  public boolean zeroBased;

  @Option(
      names = "--names-from",
      split = ",",
      paramLabel = "NAME",
      description =
          "With --transpose or GCT: the columns that are joined to form the attributes' names.")
  public List<String> namesFrom = new ArrayList<>();

  @Option(
      names = "--layer",
      paramLabel = "NAME",
      description =
          "The matrix of an .h5ad to read in place of X: a layer, or raw. In a 10x .h5, the"
              + " genome.")
  public String layer = "";

  @Option(
      names = "--temp-dir",
      paramLabel = "FOLDER",
      description = "Where the parsed data is kept during the run.")
  public Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

  private double[] numberMarks = {};

  /** Whether --missing names this number. */
  public boolean isGap(double value) {
    return ArrayUtils.contains(numberMarks, value);
  }

  private static String name(Path file) {
    return file.toString().toLowerCase(Locale.ROOT);
  }

  public static boolean hasKnownEnding(Path file) {
    return byEnding(file).isPresent() || Unpacked.name(name(file)).endsWith(".npy");
  }

  private static Optional<Format> byEnding(Path file) {
    return Arrays.stream(Format.values())
        .filter(
            known ->
                name(file).matches("(?s).*\\.(" + known.endings + ")(" + Unpacked.ENDING + ")?"))
        .findFirst();
  }

  public Format format(Path file) {
    return Optional.ofNullable(format)
        .or(() -> byEnding(file))
        .orElseThrow(() -> new Refusal("its name does not tell its format: set --format."));
  }

  /**
   * Returns the separator that the user gave, or else the one that the format or the file's name
   * implies.
   */
  public char separator(Path file) {
    String given = dialect().separator();
    boolean tabs =
        format == Format.TSV
            || (format != Format.CSV && byEnding(file).equals(Optional.of(Format.TSV)));
    return given.isEmpty() ? (tabs ? '\t' : ',') : given.charAt(0);
  }

  public static String some(List<String> names) {
    return names.size() <= NAMES_SHOWN
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, NAMES_SHOWN - 1))
            + " ... "
            + names.get(names.size() - 1);
  }

  /** Parses those marks of --missing that are numbers, once for all rows, and tells if any is. */
  public boolean parseNumberMarks() {
    numberMarks =
        missing.stream().filter(Numbers::isPlain).mapToDouble(Double::parseDouble).toArray();
    return numberMarks.length > 0;
  }

  /** The options that concern delimited text. */
  public Dialect dialect() {
    return dialect(List.of());
  }

  /**
   * The options that concern delimited text, in which these columns are text whatever they hold.
   */
  public Dialect dialect(List<String> texts) {
    String given = separator.replace("tab", "\t").replace("\\t", "\t").replace("space", " ");
    if (given.length() > 1 || given.matches("[\"\r\n]")) {
      throw new IllegalArgumentException("--separator must be one character, tab or space.");
    }
    if (decimalComma && decimalPoint) {
      throw new IllegalArgumentException("give only one of --decimal-comma and --decimal-point.");
    }
    DecimalMark mark = decimalPoint ? DecimalMark.POINT : DecimalMark.UNSTATED;
    return new Dialect(
        given,
        decimalComma ? DecimalMark.COMMA : mark,
        skip,
        noHeader,
        header,
        missing,
        comments,
        escape,
        classes,
        Stream.concat(namesFrom.stream(), texts.stream()).toList(),
        transpose,
        false);
  }
}
