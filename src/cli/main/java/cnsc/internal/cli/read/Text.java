package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.options.Refusal;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * A file's UTF-8 text, unpacked if it is gzipped. It refuses a row or header too long to hold,
 * before it is held.
 */
final class Text extends FilterReader {
  private static final int LIMIT = 32_000_000;
  private static final int BUFFER = 1 << 16;
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final int SIGNATURE = 6;

  /** How files start that are not text, and what to do with them. */
  private static final Map<String, String> BINARY =
      Map.of(
          "\211HDF",
          "it is an HDF5 file, such as .h5 or .h5ad: write it as Matrix Market, as"
              + " scipy.io.mmwrite does, or give the 10x folder.",
          "\223NUMPY",
          "it is a NumPy file: write it as CSV, as numpy.savetxt does.",
          "PK\3\4",
          "it is an Excel workbook, a NumPy .npz or another zip archive: save the table as CSV"
              + " in UTF-8.",
          "\320\317\21\340",
          "it is an Excel workbook: save the table as CSV in UTF-8.",
          "\211PNG",
          "it is a picture: give it as a file whose name ends in .png.",
          "\377\330\377",
          "it is a picture: give it as a file whose name ends in .jpg.",
          "PAR1\25",
          "it is a Parquet file: write it as CSV, as pandas' to_csv does.");

  private long sinceLastRow;

  private Text(InputStream bytes) throws IOException {
    super(new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()), BUFFER));
    in.mark(1);
    if (in.read() != BYTE_ORDER_MARK) {
      in.reset();
    }
  }

  /** The name - is standard input. The last line gets an end, so that it counts like others. */
  static Text open(Path file, Terminal terminal) throws IOException {
    InputStream bytes =
        new BufferedInputStream(
            file.toString().equals("-") ? System.in : terminal.following("Reading", file), BUFFER);
    try {
      if (start(bytes).startsWith("\37\213")) {
        bytes = new BufferedInputStream(new Unzipped(bytes), BUFFER);
      }
      String start = start(bytes);
      for (Map.Entry<String, String> kind : BINARY.entrySet()) {
        if (start.startsWith(kind.getKey())) {
          throw new IOException(kind.getValue());
        }
      }
      return new Text(new SequenceInputStream(bytes, new ByteArrayInputStream(new byte[] {'\n'})));
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private static String start(InputStream bytes) throws IOException {
    bytes.mark(SIGNATURE);
    String start = new String(bytes.readNBytes(SIGNATURE), StandardCharsets.ISO_8859_1);
    bytes.reset();
    return start;
  }

  /** The error for whatever went wrong in reading a file. */
  static IOException unreadable(Path file, Exception thrown) {
    Exception problem =
        thrown instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : thrown;
    String cause =
        (problem instanceof Refusal refusal ? refusal.spelt(option -> "--" + option) : problem)
            .getMessage();
    if (problem instanceof CharacterCodingException) {
      cause = "it is not UTF-8 text: save it as UTF-8.";
    } else if (problem instanceof FileNotFoundException) {
      cause = "there is no such file, or it is locked.";
    } else if (problem instanceof EOFException || problem instanceof ZipException) {
      cause = "it is cut short or damaged: copy it again.";
    }
    return new IOException(
        "Cannot read "
            + (file.toString().equals("-") ? "standard input" : "'" + file + "'")
            + ": "
            + cause,
        problem);
  }

  /** Starts the count anew. */
  void rowEnded() {
    sinceLastRow = 0;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    int count = in.read(target, offset, length);
    sinceLastRow += count;
    if (sinceLastRow > LIMIT) {
      throw new IllegalArgumentException(
          "a row or header is over the limit of 32,000,000 characters: check its line ends and"
              + " quotes.");
    }
    return count;
  }

  /** Unpacks gzip, and reports damage as a {@link ZipException}, which the library does not. */
  private static final class Unzipped extends FilterInputStream {
    Unzipped(InputStream packed) throws ZipException {
      super(packed);
      try {
        in =
            GzipCompressorInputStream.builder()
                .setInputStream(packed)
                .setDecompressConcatenated(true)
                .get();
      } catch (IOException e) {
        throw damaged(e);
      }
    }

    @Override
    public int read(byte[] target, int offset, int length) throws ZipException {
      try {
        return in.read(target, offset, length);
      } catch (IOException e) {
        throw damaged(e);
      }
    }

    private static ZipException damaged(IOException cause) {
      ZipException damage = new ZipException(cause.getMessage());
      damage.initCause(cause);
      return damage;
    }
  }
}
