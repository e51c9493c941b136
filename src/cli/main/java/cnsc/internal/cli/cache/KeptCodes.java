package cnsc.internal.cli.cache;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The codes of a cache's blocks, on disk. A block goes by the number of rows before it. */
final class KeptCodes implements Closeable {
  private final Spool spool;
  private final Map<Long, Long> places = new HashMap<>();

  KeptCodes(Spool spool) {
    this.spool = spool;
  }

  void put(long block, byte[] codes) {
    try {
      places.put(block, spool.put(codes));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  byte @Nullable [] get(long block) {
    Long place = places.get(block);
    try {
      return place == null ? null : spool.get(place);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
