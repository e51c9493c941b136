package cnsc.internal.cli.hdf5;

import io.jhdf.dataset.DatasetReader;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.storage.HdfBackingStorage;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decodes HDF5 values as text. Strings are read as UTF-8 whatever their type says, since h5py and
 * Cell Ranger label any bytes as ASCII.
 */
final class Texts {
  /** The datatype message of a UTF-8 string of variable length, before and behind its size. */
  private static final byte[] VARIABLE_UTF8 = HexFormat.of().parseHex("19010100");

  private static final byte[] OF_BYTES = HexFormat.of().parseHex("100000000100000000000800");

  private Texts() {}

  static List<String> of(DataType type, ByteBuffer bytes, int count, HdfBackingStorage storage) {
    Object values = DatasetReader.readDataset(inUtf8(type), bytes, count, storage);
    return IntStream.range(0, count).mapToObj(i -> String.valueOf(Array.get(values, i))).toList();
  }

  private static DataType inUtf8(DataType type) {
    if (type instanceof StringData) {
      // jHDF writes this type as UTF-8, with its length and padding.
      return DataType.readDataType(type.toBuffer().order(ByteOrder.LITTLE_ENDIAN));
    }
    if (type instanceof VariableLength variable && variable.isVariableLengthString()) {
      ByteBuffer message =
          ByteBuffer.allocate(VARIABLE_UTF8.length + Integer.BYTES + OF_BYTES.length)
              .order(ByteOrder.LITTLE_ENDIAN);
      return DataType.readDataType(
          message.put(VARIABLE_UTF8).putInt(type.getSize()).put(OF_BYTES).flip());
    }
    return type;
  }
}
