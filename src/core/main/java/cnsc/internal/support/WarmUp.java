package cnsc.internal.support;

import cnsc.internal.linalg.Kernel;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has the kernels compiled while a JVM's first large table loads. Left to itself, HotSpot gets to
 * them late, and meanwhile they run 30 times slower.
 */
public final class WarmUp {
  /** Multiply-adds in one product, below which the job ends before the compiler has. */
  private static final double WORTHWHILE = 1_000_000;

  /** Enough calls to pass the optimising compiler's threshold, and to outlast its first try. */
  private static final int CALLS = 6000;

  /** Counts of terms below this reach each kernel's main loop and every kind of remainder. */
  private static final int ROWS = 11;

  /**
   * HotSpot unrolls a loop for the lengths that it has seen: a tile's, and about the atoms' number.
   */
  private static final int LONG = 384;

  private static final int SHORT = 72;
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /** Returns at once. {@code work} is a rough count of the multiply-adds in one product. */
  public static void start(double work) {
    if (work >= WORTHWHILE && !STARTED.getAndSet(true)) {
      Thread thread = new Thread(WarmUp::run, "cnsc-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void run() {
    float[][] in = new float[ROWS][LONG];
    float[][] out = new float[ROWS][LONG];
    int[] rows = new int[ROWS];
    Kernel kernel = Kernel.BEST;
    for (int call = 0; call < CALLS; call++) {
      kernel.multiply(in, 0, 3, 3, in, out, 0, LONG);
    }
    for (int call = 0; call < CALLS; call++) {
      kernel.gather(in[0], rows, 0, call % ROWS, in, out[0], 0, SHORT);
    }
    for (int call = 0; call < CALLS; call++) {
      kernel.scatter(in[0], rows, 0, call % ROWS, in[0], out, SHORT);
    }
  }
}
