package cnsc.internal.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cnsc.internal.host.Refusal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** UTF-8 text that refuses a row or header too long to hold, before it is held. */
final class BoundedText extends FilterReader {
  private static final int LIMIT = 32_000_000;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private long sinceLastRow;

  private BoundedText(InputStream bytes) throws IOException {
    super(new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()), 1 << 16));
    in.mark(1);
    if (in.read() != BYTE_ORDER_MARK) {
      in.reset();
    }
  }

  /**
   * Unpacks the bytes if the name ends in .gz. The last line gets an end, so that it counts like
   * others.
   */
  static BoundedText of(InputStream bytes, String name) throws IOException {
    return new BoundedText(
        new SequenceInputStream(
            name.endsWith(".gz") ? new GZIPInputStream(bytes, 1 << 16) : bytes,
            new ByteArrayInputStream(new byte[] {'\n'})));
  }

  /** The error for whatever went wrong in reading a source. */
  static IOException unreadable(String source, Exception thrown) {
    Exception problem =
        thrown instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : thrown;
    String cause =
        (problem instanceof Refusal refusal ? refusal.spelt(option -> "--" + option) : problem)
            .getMessage();
    if (problem instanceof CharacterCodingException) {
      cause = "it is not UTF-8 text: save it as UTF-8.";
    } else if (problem instanceof FileSystemException) {
      cause = "there is no such file, or it is locked.";
    } else if (problem instanceof EOFException || problem instanceof ZipException) {
      cause = "it is cut short, or not gzipped: copy it again, or rename it.";
    }
    return new IOException("Cannot read " + source + ": " + cause, problem);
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
}
