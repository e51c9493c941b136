package cnsc.internal.loss;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Codes as bytes, for a host to keep between two passes: each has its size, then its atoms with
 * their values.
 */
final class CodeBytes {
  private CodeBytes() {}

  /** Atom j is written as {@code numbers[j]}. */
  static byte[] of(Code[] codes, int[] numbers) {
    int entries = Arrays.stream(codes).mapToInt(code -> code.atoms().length).sum();
    ByteBuffer out =
        ByteBuffer.allocate(Integer.BYTES * (codes.length + entries) + Double.BYTES * entries);
    for (Code code : codes) {
      out.putInt(code.atoms().length);
      for (int t = 0; t < code.atoms().length; t++) {
        out.putInt(numbers[code.atoms()[t]]).putDouble(code.values()[t]);
      }
    }
    return out.array();
  }

  /** Number j is read as {@code atoms[j]}. */
  static Code[] read(byte[] bytes, int count, int[] atoms) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    Code[] codes = new Code[count];
    for (int i = 0; i < count; i++) {
      int size = in.getInt();
      codes[i] = new Code(new int[size], new double[size]);
      for (int t = 0; t < size; t++) {
        codes[i].atoms()[t] = atoms[in.getInt()];
        codes[i].values()[t] = in.getDouble();
      }
    }
    return codes;
  }
}
