package cnsc.internal.math;

import java.util.Locale;

/** Refuses a job that cannot fit, before it allocates. */
public final class Heap {
  private static final double MEGABYTE = 1 << 20;

  private Heap() {}

  /** Throws unless this many more bytes are free. The message adds the remedy to a larger heap. */
  public static void require(double bytes, String remedy) {
    if (bytes > free()) {
      System.gc();
      if (bytes > free()) {
        double total = Runtime.getRuntime().maxMemory() - free() + bytes;
        throw new IllegalArgumentException(
            String.format(
                Locale.ROOT,
                "This job needs about %.0f MB more heap, and %.0f MB are free: start Java with"
                    + " -Xmx%.0fm or more, or %s.",
                Math.ceil(bytes / MEGABYTE),
                free() / MEGABYTE,
                Math.ceil(1.25 * total / MEGABYTE),
                remedy));
      }
    }
  }

  private static double free() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory());
  }
}
