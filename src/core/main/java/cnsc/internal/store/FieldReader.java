package cnsc.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads what a {@link FieldWriter} wrote. Past the end, it throws a {@link
 * BufferUnderflowException}.
 */
public record FieldReader(ByteBuffer in) {
  public int integer() {
    return in.getInt();
  }

  /** A length, which is checked against what is left before anything is allocated for it. */
  public int count(int bytesEach) {
    int count = in.getInt();
    if (count < 0 || count > in.remaining() / bytesEach) {
      throw new BufferUnderflowException();
    }
    return count;
  }

  public boolean flag() {
    return integer() != 0;
  }

  public double number() {
    return in.getDouble();
  }

  public byte[] bytes() {
    byte[] values = new byte[count(1)];
    in.get(values);
    return values;
  }

  public String text() {
    return new String(bytes(), UTF_8);
  }

  public List<String> texts() {
    List<String> values = new ArrayList<>();
    for (int left = count(Integer.BYTES); left > 0; left--) {
      values.add(text());
    }
    return values;
  }

  public int[] integers() {
    int[] values = new int[count(Integer.BYTES)];
    take(values.length * Integer.BYTES).asIntBuffer().get(values);
    return values;
  }

  public float[] floats() {
    float[] values = new float[count(Float.BYTES)];
    take(values.length * Float.BYTES).asFloatBuffer().get(values);
    return values;
  }

  public double[] numbers() {
    double[] values = new double[count(Double.BYTES)];
    take(values.length * Double.BYTES).asDoubleBuffer().get(values);
    return values;
  }

  public double[][] matrix() {
    double[][] rows = new double[count(Integer.BYTES)][];
    Arrays.setAll(rows, i -> numbers());
    return rows;
  }

  private ByteBuffer take(int length) {
    ByteBuffer taken = in.slice();
    in.position(in.position() + length);
    return taken;
  }
}
