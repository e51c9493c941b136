package cnsc.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Writes big-endian fields. Every array and text starts with its length. */
public final class FieldWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  public FieldWriter integer(int value) {
    return append(ByteBuffer.allocate(Integer.BYTES).putInt(value));
  }

  public FieldWriter flag(boolean value) {
    return integer(value ? 1 : 0);
  }

  public FieldWriter number(double value) {
    return append(ByteBuffer.allocate(Double.BYTES).putDouble(value));
  }

  public FieldWriter bytes(byte[] values) {
    return integer(values.length).append(ByteBuffer.wrap(values));
  }

  public FieldWriter text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public FieldWriter texts(List<String> values) {
    integer(values.size());
    values.forEach(this::text);
    return this;
  }

  public FieldWriter integers(int[] values) {
    ByteBuffer buffer = ByteBuffer.allocate(values.length * Integer.BYTES);
    buffer.asIntBuffer().put(values);
    return integer(values.length).append(buffer);
  }

  public FieldWriter floats(float[] values) {
    ByteBuffer buffer = ByteBuffer.allocate(values.length * Float.BYTES);
    buffer.asFloatBuffer().put(values);
    return integer(values.length).append(buffer);
  }

  public FieldWriter numbers(double[] values) {
    ByteBuffer buffer = ByteBuffer.allocate(values.length * Double.BYTES);
    buffer.asDoubleBuffer().put(values);
    return integer(values.length).append(buffer);
  }

  public FieldWriter matrix(double[][] rows) {
    integer(rows.length);
    Arrays.stream(rows).forEach(this::numbers);
    return this;
  }

  public byte[] toBytes() {
    return out.toByteArray();
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each buffer here is exactly one whole array.
  private FieldWriter append(ByteBuffer buffer) {
    out.writeBytes(buffer.array());
    return this;
  }
}
