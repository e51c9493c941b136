package cnsc.internal.weka;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.host.WholeFile;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ArffLoader.ArffReader;
import weka.core.converters.ConverterUtils;

/** Reads and writes data files. Unlike Weka's {@code DataSource}, it reports a malformed row. */
public final class DataFiles {

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private DataFiles() {}

  /** Reads ARFF in UTF-8, gzipped or not, or another kind of file that Weka knows by its ending. */
  public static Instances read(Path file) throws IOException {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new IOException("Cannot read '" + file + "': there is no such file, or it is locked.");
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    AbstractFileLoader loader =
        name.endsWith(".arff") || name.endsWith(".arff.gz")
            ? null
            : ConverterUtils.getLoaderForFile(name);
    try (InputStream in = Files.newInputStream(file)) {
      if (loader == null) {
        return readArff(name.endsWith(".gz") ? new GZIPInputStream(in, 1 << 16) : in);
      }
      loader.setSource(file.toFile());
      return loader.getDataSet();
    } catch (IOException | RuntimeException e) {
      String remedy =
          name.contains(".csv") ? ": Weka reads CSV with commas and one header row." : "";
      throw new IOException("Cannot read '" + file + "': " + e.getMessage() + remedy, e);
    }
  }

  /** Reads ARFF in UTF-8 to the stream's end. */
  public static Instances readArff(InputStream in) throws IOException {
    try {
      BufferedReader text = new BufferedReader(new InputStreamReader(in, UTF_8.newDecoder()));
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return new ArffReader(text).getData();
    } catch (CharacterCodingException e) {
      throw new IOException("it is not UTF-8 text: save it as UTF-8.", e);
    } catch (IOException e) {
      throw new IOException(e.getMessage() + ": it must be well-formed ARFF.", e);
    }
  }

  /** Writes ARFF in UTF-8, whole or not at all, and gzipped if the name ends in .gz. */
  public static void write(Instances data, Path file, int decimals) throws IOException {
    WholeFile.write(
        file,
        out -> {
          try (OutputStream packed =
              file.toString().endsWith(".gz") ? new GZIPOutputStream(out) : out) {
            write(data, packed, decimals);
          }
        });
  }

  /** Writes ARFF in UTF-8, and leaves the stream open. */
  public static void write(Instances data, OutputStream out, int decimals) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    text.write(new Instances(data, 0).toString());
    for (Instance row : data) {
      text.write(row.toStringMaxDecimalDigits(decimals));
      text.write('\n');
    }
    text.flush();
  }
}
