package cnsc.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.spi.WholeFile;
import java.io.BufferedInputStream;
import java.io.BufferedWriter;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ConverterUtils;

/**
 * Reads and writes files as Weka's instances. Weka's {@code DataSource} is not used, since it hides
 * a malformed row and text that does not decode, nor are its savers, which can leave half a file.
 */
public final class TableFiles {
  /** Java's default, as for Weka's own filters. Where that is only ASCII, UTF-8 extends it. */
  static final Charset CHARSET =
      Charset.defaultCharset().equals(StandardCharsets.US_ASCII) ? UTF_8 : Charset.defaultCharset();

  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "(?is).*\\.(csv|tsv|tab|gct|mtx|svm|libsvm|jsonl?|xml|xrff|bsi|html?|xls[xmb]?|ods|parquet"
              + "|feather|arrow|orc|avro|h5|h5ad|hdf5|loom|np[yz]|mat|rds|rdata|sav|dta|pkl|sqlite"
              + "|cnsc|model|png|svg|pdf|zip|bz2|xz|zst)(\\.gz)?");

  /** Makes something of a file's bytes. */
  interface Parser<T> {
    T parse(InputStream bytes) throws IOException;
  }

  private TableFiles() {}

  /**
   * Reads ARFF, CSV or TSV, packed or not, or another kind of file that Weka knows by its ending.
   */
  public static Instances read(Path file) throws IOException {
    return read(List.of(file), width -> -1, null, warning -> {}).get(0);
  }

  /**
   * Reads files that belong together, such as those for training and for testing. CSV and TSV
   * declare no labels, so they take the given header, or that of another file, or share their own.
   *
   * @param classColumn gives the place of the class among so many columns, or −1
   */
  public static List<Instances> read(
      List<Path> files,
      IntUnaryOperator classColumn,
      @Nullable Instances header,
      Consumer<String> warn)
      throws IOException {
    Map<Path, Instances> read = new HashMap<>();
    Instances declared = header;
    for (Path file : files) {
      if (!isDelimited(file)) {
        read.put(file, reading(file, bytes -> withHeader(file, bytes)));
        declared = declared == null ? read.get(file) : declared;
      }
    }
    read.putAll(
        new CsvTables(classColumn, declared)
            .read(files.stream().filter(TableFiles::isDelimited).toList(), warn));
    return files.stream().map(read::get).toList();
  }

  /**
   * Reads a table of atoms. Signatures are published with tabs and the ending .txt, which otherwise
   * stands for ARFF.
   */
  public static Instances readAtoms(Path file) throws IOException {
    return file.toString().endsWith(".txt")
            && Files.isRegularFile(file)
            && reading(file, bytes -> "@%".indexOf(bytes.read()) < 0)
        ? requireNonNull(
            new CsvTables(width -> -1, null).read(List.of(file), warning -> {}).get(file))
        : read(file);
  }

  /** Reads ARFF from standard input. */
  public static Instances readStandardInput() throws IOException {
    try {
      return Arff.instances(System.in, CHARSET);
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(Path.of("-"), e);
    }
  }

  /** Whether a name is that of a CSV or TSV file. */
  public static boolean isDelimited(Path file) {
    return Unpacked.name(file.toString().toLowerCase(Locale.ROOT))
        .matches("(?s).*\\.(csv|tsv|tab)");
  }

  /** Reads a format that declares its attributes. */
  private static Instances withHeader(Path file, InputStream bytes) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    AbstractFileLoader loader =
        Unpacked.name(name).matches("(?s).*\\.(arff|txt)")
            ? null
            : ConverterUtils.getLoaderForFile(name);
    if (loader == null) {
      return Arff.instances(bytes, CHARSET);
    }
    loader.setSource(file.toFile());
    return loader.getDataSet();
  }

  static <T> T reading(Path file, Parser<T> parser) throws IOException {
    try (InputStream bytes = new BufferedInputStream(new FileInputStream(file.toFile()))) {
      return parser.parse(bytes);
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  /** The error for a host that has no reading options. */
  static IOException unreadable(Path file, Exception problem) {
    if (problem instanceof CharacterCodingException) {
      return Text.unreadable(
          file,
          new IOException(
              "it is not "
                  + CHARSET
                  + " text: save it as UTF-8, or name its encoding with -Dfile.encoding, such as"
                  + " Cp1252 or UTF-16.",
              problem));
    }
    return Text.unreadable(
        file,
        problem instanceof Doubt doubt ? new IOException(doubt.withoutOptions(), doubt) : problem);
  }

  /** Refuses a name that promises another format, and a file that holds no table. */
  public static void requireArff(Path file) throws IOException {
    if (OTHER_FORMAT.matcher(file.toString()).matches()) {
      throw new IOException(
          "Cannot write '" + file + "': the output is ARFF, so end its name in .arff.");
    }
    WholeFile.requireKind(file, WholeFile.Kind.TABLE);
  }

  /** Writes ARFF, whole or not at all, and gzipped if the name ends in .gz. */
  public static void write(Instances data, Path file, int decimals) throws IOException {
    requireArff(file);
    Packed.write(file, out -> write(data, out, decimals));
  }

  /** Writes ARFF, and leaves the stream open. */
  public static void write(Instances data, OutputStream out, int decimals) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, CHARSET.newEncoder()));
    try {
      ArffText.write(data, decimals, text);
      text.flush();
    } catch (CharacterCodingException e) {
      throw new IOException(
          "a name or text does not fit " + CHARSET + ": start Java with -Dfile.encoding=UTF-8.", e);
    }
  }
}
