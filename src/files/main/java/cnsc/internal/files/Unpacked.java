package cnsc.internal.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/**
 * Unpacks gzip, bzip2 and xz, member after member. Damage is reported as a {@link ZipException},
 * which the library does not do.
 */
public final class Unpacked extends InputStream {
  /** The endings of packed files, as a regular expression. */
  public static final String ENDING = "\\.(gz|bz2|xz)";

  /** What tapes, archives and editors leave behind a member. */
  private static final String PADDING = "\0\r\n ";

  private static final int BUFFER = 1 << 16;
  private static final int SIGNATURE = 10;

  /** Opens one member, and leaves the packed stream just behind it when it is read. */
  private interface Method {
    InputStream open(InputStream packed) throws IOException;
  }

  private final InputStream packed;
  private final Method method;
  private InputStream member = InputStream.nullInputStream();

  private Unpacked(InputStream packed, Method method) {
    this.packed = packed;
    this.method = method;
  }

  /** Buffers a stream, and unpacks it if its first bytes show it to be packed. */
  public static BufferedInputStream open(InputStream source) throws IOException {
    return new BufferedInputStream(ifPacked(new BufferedInputStream(source, BUFFER)), BUFFER);
  }

  /** A stream's first bytes as Latin-1, which stay to be read. */
  public static String start(BufferedInputStream bytes) throws IOException {
    bytes.mark(SIGNATURE);
    String start = new String(bytes.readNBytes(SIGNATURE), StandardCharsets.ISO_8859_1);
    bytes.reset();
    return start;
  }

  private static InputStream ifPacked(BufferedInputStream bytes) throws IOException {
    String start = start(bytes);
    if (start.startsWith("\37\213")) {
      return new Unpacked(bytes, GzipCompressorInputStream::new);
    }
    if (start.matches("(?s)BZh[1-9](1AY&SY|\27).*")) {
      return new Unpacked(bytes, BZip2CompressorInputStream::new);
    }
    return start.startsWith("\3757zXZ") ? new Unpacked(bytes, XZCompressorInputStream::new) : bytes;
  }

  /** A file's name without the ending of its packing. */
  public static String name(String name) {
    return name.replaceFirst(ENDING + "$", "");
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws ZipException {
    try {
      int count = member.read(target, offset, length);
      while (count < 0 && skipPadding()) {
        member = method.open(packed);
        count = member.read(target, offset, length);
      }
      return count;
    } catch (IOException e) {
      ZipException damage = new ZipException(e.getMessage());
      damage.initCause(e);
      throw damage;
    }
  }

  /** Returns whether anything follows the padding. */
  private boolean skipPadding() throws IOException {
    int next;
    do {
      packed.mark(1);
      next = packed.read();
    } while (next >= 0 && PADDING.indexOf(next) >= 0);
    packed.reset();
    return next >= 0;
  }

  @Override
  public void close() throws IOException {
    try (packed) {
      member.close();
    }
  }
}
