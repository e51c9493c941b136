package cnsc.sketch;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * The frame of a saved sketch: a tag for its kind and version, a body of big-endian numbers of
 * eight bytes, and the CRC-32 of both.
 */
enum ByteForm {
  SAMPLE(0x43525331, "a sample"), // "CRS1"
  COUNTER(0x43434E31, "a counter"); // "CCN1"

  private final int tag;
  private final String kind;

  ByteForm(int tag, String kind) {
    this.tag = tag;
    this.kind = kind;
  }

  byte[] write(int numbers, Consumer<ByteBuffer> body) {
    ByteBuffer out = ByteBuffer.allocate(2 * Integer.BYTES + numbers * Long.BYTES).putInt(tag);
    body.accept(out);
    return out.putInt(checksum(out.array(), out.position())).array();
  }

  /** The body of what {@link #write} gave. */
  ByteBuffer read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int end = bytes.length - Integer.BYTES;
    Checks.require(
        end >= Integer.BYTES && in.getInt() == tag,
        "These bytes are not those of " + kind + ": give what its toBytes returned.");
    Checks.require(
        in.getInt(end) == checksum(bytes, end),
        "These bytes of " + kind + " are damaged or cut short: copy them again.");
    return in.limit(end);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }
}
