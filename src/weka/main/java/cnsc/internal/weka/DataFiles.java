package cnsc.internal.weka;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.spi.WholeFile;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ArffLoader.ArffReader;
import weka.core.converters.CSVLoader;
import weka.core.converters.ConverterUtils;

/**
 * Reads files with Weka's loaders, and writes ARFF. Weka's {@code DataSource} is not used, since it
 * hides a malformed row and text that does not decode, nor are its savers, which can leave half a
 * file.
 */
public final class DataFiles {
  /** Java's default, as for Weka's own filters. Where that is only ASCII, UTF-8 extends it. */
  private static final Charset CHARSET =
      Charset.defaultCharset().equals(StandardCharsets.US_ASCII) ? UTF_8 : Charset.defaultCharset();

  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "(?is).*\\.(csv|tsv|tab|gct|mtx|svm|libsvm|jsonl?|xml|xrff|bsi|html?|xls[xmb]?|ods|parquet"
              + "|feather|arrow|orc|avro|h5|h5ad|hdf5|loom|np[yz]|mat|rds|rdata|sav|dta|pkl|sqlite"
              + "|cnsc|model|png|svg|pdf|zip|bz2|xz|zst)(\\.gz)?");

  private DataFiles() {}

  /**
   * Reads ARFF, CSV or TSV, gzipped or not, or another kind of file that Weka knows by its ending.
   */
  public static Instances read(Path file) throws IOException {
    return read(file, isDelimited(file.toString()));
  }

  private static Instances read(Path file, boolean delimited) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException("Cannot read '" + file + "': there is no such file, or it is locked.");
    }
    String name = file.toString().toLowerCase(Locale.ROOT);

    AbstractFileLoader loader =
        delimited || name.matches("(?s).*\\.(arff|txt)(\\.gz)?")
            ? null
            : ConverterUtils.getLoaderForFile(name);
    try (InputStream bytes = Files.newInputStream(file)) {
      if (loader != null) {
        loader.setSource(file.toFile());
        return loader.getDataSet();
      }
      InputStream in = name.endsWith(".gz") ? new GZIPInputStream(bytes, 1 << 16) : bytes;
      return delimited
          ? readDelimited(file, in, name.matches("(?s).*\\.csv(\\.gz)?") ? ',' : '\t')
          : readArff(in);
    } catch (IOException | RuntimeException e) {
      throw new IOException("Cannot read '" + file + "': " + e.getMessage(), e);
    }
  }

  /**
   * Reads a table of atoms. Signatures are published with tabs and the ending .txt, which otherwise
   * stands for ARFF.
   */
  static Instances readTable(Path file) throws IOException {
    if (!file.toString().endsWith(".txt")
        || !Files.isRegularFile(file)
        || !Files.isReadable(file)) {
      return read(file);
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(file, "@%".indexOf(in.read()) < 0);
    }
  }

  /** Whether a name is that of a CSV or TSV file. */
  static boolean isDelimited(String name) {
    return name.matches("(?is).*\\.(csv|tsv|tab)(\\.gz)?");
  }

  /** Reads ARFF to the stream's end. */
  public static Instances readArff(InputStream in) throws IOException {
    BufferedReader text = decoded(in);
    try {
      return new StrictArffReader(text).getData();
    } catch (CharacterCodingException e) {
      throw undecodable(e);
    } catch (IOException e) {
      throw new IOException(e.getMessage() + ": it must be well-formed ARFF.", e);
    }
  }

  private static Instances readDelimited(Path file, InputStream in, char separator)
      throws IOException {
    StringWriter text = new StringWriter();
    try {
      decoded(in).transferTo(text);
    } catch (CharacterCodingException e) {
      throw undecodable(e);
    }
    String header = text.toString().lines().findFirst().orElse("");
    if (header.indexOf(separator) < 0 && header.matches(".*[\t;,].*")) {
      throw new IOException(
          "its first line is one cell: separate cells by commas in a .csv file, and by tabs in a"
              + " .tsv file.");
    }
    try {
      // The index that pandas writes has no name, and Weka's loader sees only a quoted empty cell.
      String start = header.indexOf(separator) == 0 ? "\"\"" : "";
      Instances data =
          new DelimitedLoader(requoted(start + text, separator), separator).getDataSet();
      NotAvailable.amongNumbers(data);
      data.setRelationName(
          String.valueOf(file.getFileName()).replaceFirst("(?i)\\.\\w+(\\.gz)?$", ""));
      return data;
    } catch (IOException | RuntimeException e) {
      throw new IOException(e.getMessage() + ": Weka reads CSV with commas and one header row.", e);
    }
  }

  /**
   * R and pandas double a quote inside quotes and leave an apostrophe bare, whereas Weka's loader
   * wants both escaped. A cell in Weka's own single quotes stays as it is.
   */
  private static String requoted(String text, char separator) {
    String cell =
        "(?md)(?<=^|S)(?:'(?:[^'\\\\\\n"
            + "]|\\\\.)*+'|\"((?:[^\"]++|\"\")*+)\"|([^S\\n"
            + "\"'%]*+['%][^S\\r"
            + "\\n"
            + "]*+|[^S\\n"
            + "\" ][^S\\n"
            + "\"]*+\"[^S\\r"
            + "\\n"
            + "]*+))(?=S|\\r"
            + "?$)";
    return Pattern.compile(cell.replace('S', separator))
        .matcher(text)
        .replaceAll(
            found -> {
              String content =
                  found.group(1) != null ? found.group(1).replace("\"\"", "\"") : found.group(2);
              return Matcher.quoteReplacement(
                  content == null ? found.group() : '"' + Utils.backQuoteChars(content) + '"');
            });
  }

  /** A byte-order mark says that the text is Unicode, whatever the default. */
  private static BufferedReader decoded(InputStream in) throws IOException {
    BufferedInputStream bytes = new BufferedInputStream(in);
    bytes.mark(3);
    String start = HexFormat.of().formatHex(bytes.readNBytes(3));
    if (start.startsWith("fffe") || start.startsWith("feff")) {
      throw new IOException("it is UTF-16 text: save it as UTF-8.");
    }
    if (!start.equals("efbbbf")) {
      bytes.reset();
    }
    return new BufferedReader(
        new InputStreamReader(bytes, (start.equals("efbbbf") ? UTF_8 : CHARSET).newDecoder()));
  }

  private static IOException undecodable(CharacterCodingException cause) {
    return new IOException(
        "it is not "
            + CHARSET
            + " text: save it as "
            + CHARSET
            + ", or name its encoding with -Dfile.encoding.",
        cause);
  }

  /** Refuses a name that promises another format, and a file that holds no table. */
  static void requireArff(Path file) throws IOException {
    if (OTHER_FORMAT.matcher(file.toString()).matches()) {
      throw new IOException(
          "Cannot write '" + file + "': the output is ARFF, so end its name in .arff.");
    }
    WholeFile.requireKind(file, WholeFile.Kind.TABLE);
  }

  /** Writes ARFF, whole or not at all, and gzipped if the name ends in .gz. */
  public static void write(Instances data, Path file, int decimals) throws IOException {
    requireArff(file);
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed =
              file.toString().endsWith(".gz") ? new GZIPOutputStream(out) : out) {
            write(data, packed, decimals);
          }
        });
  }

  /** Writes ARFF, and leaves the stream open. */
  public static void write(Instances data, OutputStream out, int decimals) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, CHARSET.newEncoder()));
    try {
      text.write(new Instances(data, 0).toString());
      for (Instance row : data) {
        text.write(ArffRows.text(row, decimals));
      }
      text.flush();
    } catch (CharacterCodingException e) {
      throw new IOException(
          "a name or text does not fit " + CHARSET + ": start Java with -Dfile.encoding=UTF-8.", e);
    }
  }

  /** Weka's reader drops whatever stands where a row's weight may, unless that is a weight. */
  private static final class StrictArffReader extends ArffReader {
    StrictArffReader(BufferedReader text) throws IOException {
      super(text);
    }

    @Override
    protected double getInstanceWeight() throws IOException {
      int next = m_Tokenizer.nextToken();
      m_Tokenizer.pushBack();
      double weight = super.getInstanceWeight();
      if (Double.isNaN(weight)
          && next != StreamTokenizer.TT_EOL
          && next != StreamTokenizer.TT_EOF) {
        errorMessage("a row has more values than there are attributes");
      }
      return weight;
    }
  }

  /** Weka's loader, on text that is already decoded. */
  private static final class DelimitedLoader extends CSVLoader {
    private static final long serialVersionUID = 1;

    DelimitedLoader(String text, char separator) throws IOException {
      setFieldSeparator(separator == '\t' ? "\\t" : ",");
      setSource(InputStream.nullInputStream());
      m_sourceReader = new BufferedReader(new StringReader(text));
    }
  }
}
