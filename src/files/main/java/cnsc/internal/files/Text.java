package cnsc.internal.files;

import static java.util.Objects.requireNonNull;

import cnsc.spi.Refusal;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipException;

/** Opens a file's bytes as text, and words what goes wrong in reading it. */
public final class Text {
  /** A code point that Unicode reserves for a program's own use. */
  static final String UNDECODED = "\uFFFF";

  private static final String BYTE_ORDER_MARK = "\357\273\277";

  /** How files start that are not text, and what to do with them. */
  private static final Map<String, String> BINARY =
      Map.of(
          "\211HDF",
          "it is an HDF5 file: unpack it, and give its name in place of a pipe.",
          "\223NUMPY",
          "it is a NumPy file: unpack it, and give its name in place of a pipe.",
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

  private Text() {}

  /** Unpacks the bytes if they are packed. A byte-order mark says UTF-8, whatever the encoding. */
  public static Reader open(InputStream source, Charset encoding) throws IOException {
    return open(source, encoding, CodingErrorAction.REPORT);
  }

  /** Opens text whose bytes may be replaced by {@link #UNDECODED} where they do not decode. */
  static Reader open(InputStream source, Charset encoding, CodingErrorAction undecodable)
      throws IOException {
    try {
      BufferedInputStream bytes = Unpacked.open(source);
      String start = Unpacked.start(bytes);
      for (Map.Entry<String, String> kind : BINARY.entrySet()) {
        if (start.startsWith(kind.getKey())) {
          throw new IOException(kind.getValue());
        }
      }
      boolean marked = start.startsWith(BYTE_ORDER_MARK);
      bytes.skipNBytes(marked ? BYTE_ORDER_MARK.length() : 0);
      return new InputStreamReader(
          bytes,
          (marked ? StandardCharsets.UTF_8 : encoding)
              .newDecoder()
              .replaceWith(UNDECODED)
              .onMalformedInput(undecodable)
              .onUnmappableCharacter(undecodable));
    } catch (IOException e) {
      source.close();
      throw e;
    }
  }

  /** The error for whatever went wrong in reading a file. */
  public static IOException unreadable(Path file, Exception thrown) {
    Exception problem =
        thrown instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : thrown;
    String cause =
        (problem instanceof Refusal refusal ? refusal.spelt(option -> "--" + option) : problem)
            .getMessage();
    if (problem instanceof CharacterCodingException) {
      cause =
          "it is not in the expected encoding: save it as UTF-8, or give the data's with"
              + " --encoding, such as windows-1252, or UTF-16 for Excel's Unicode text.";
    } else if (problem instanceof FileNotFoundException) {
      cause = "there is no such file, or it is locked.";
    } else if (problem instanceof EOFException || problem instanceof ZipException) {
      cause = "it is cut short or damaged: copy it again.";
    }
    String name = file.toString().equals("-") ? "standard input" : "'" + file + "'";
    return new IOException("Cannot read " + name + ": " + cause, problem);
  }
}
