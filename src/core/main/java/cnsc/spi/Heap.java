package cnsc.spi;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Refuses a job that cannot fit, before it allocates. */
public final class Heap {
  private static final double MEGABYTE = 1 << 20;

  /** The share of the heap that the collector needs to move objects and to place large arrays. */
  private static final double RESERVE = 0.08;

  /**
   * The heap that a refusal names is this much larger, since -Xmx counts spaces that stay empty.
   */
  private static final double MARGIN = 1.2;

  private Heap() {}

  /** Whether this many more bytes are free. It collects garbage before it says no. */
  public static boolean has(double bytes) {
    if (bytes > free()) {
      System.gc();
    }
    return bytes <= free();
  }

  /** Throws unless this many more bytes are free. The remedy is the pieces of a {@link Message}. */
  public static void require(double bytes, Object... remedy) {
    if (!has(bytes)) {
      throw refusal(bytes, remedy);
    }
  }

  /** Throws if even an empty heap could not hold this many bytes. It never starts the collector. */
  public static void requirePossible(double bytes, Object... remedy) {
    if (bytes > (1 - RESERVE) * Runtime.getRuntime().maxMemory()) {
      throw refusal(bytes, remedy);
    }
  }

  private static Refusal refusal(double bytes, Object... remedy) {
    String need =
        String.format(
            Locale.ROOT,
            "This job needs about %.0f MB more heap, and %.0f MB are free: start Java with"
                + " -Xmx%.0fm or more, or ",
            Math.ceil(bytes / MEGABYTE),
            Math.max(0, free()) / MEGABYTE,
            Math.ceil(MARGIN * (used() + bytes) / (1 - RESERVE) / MEGABYTE));
    return new Refusal(
        Stream.of(List.of(need), List.of(remedy), List.of(".")).flatMap(List::stream).toArray());
  }

  private static double used() {
    return (double) (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }

  private static double free() {
    return (1 - RESERVE) * Runtime.getRuntime().maxMemory() - used();
  }
}
