package cnsc.spark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;

/**
 * Java's serial form, in which passes and sums travel. Spark's own serialiser then sees only arrays
 * of bytes: Kryo cannot copy a record, and may insist that each class be registered.
 */
final class Bytes {
  private Bytes() {}

  static byte[] of(Serializable value) {
    return SerializationUtils.serialize(value);
  }

  /**
   * The stream is read here, as it finds classes through its caller's loader, which is the job's.
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Callers read what they wrote.
  static <T> T to(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The driver and an executor differ in their CNSC jar.", e);
    }
  }
}
