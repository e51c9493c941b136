package cnsc.internal.cli.cache;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The codes of a cache's blocks, on disk. A block goes by the number of rows before it. */
public final class KeptCodes implements Closeable {
  private final Map<Long, Long> places = new HashMap<>();
  private @Nullable Spool spool;

  /** Until this is called, codes are dropped. */
  void keepIn(Spool empty) {
    spool = empty;
  }

  void put(long block, Supplier<byte[]> codes) {
    try {
      if (spool != null) {
        places.put(block, spool.append(ByteBuffer.wrap(codes.get())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  byte @Nullable [] get(long block) {
    Long place = places.get(block);
    try {
      return spool == null || place == null ? null : spool.get(place);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    if (spool != null) {
      spool.close();
    }
  }
}
