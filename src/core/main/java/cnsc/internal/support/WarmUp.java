package cnsc.internal.support;

import cnsc.internal.linalg.Kernel;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has the kernels compiled while a JVM's first large table loads. Left to itself, HotSpot first
 * compiles their callers, each with its own copy of them, and meanwhile they run 30 times slower.
 */
public final class WarmUp {
  /** Multiply-adds in one product, below which the job ends before the compiler has. */
  private static final double WORTHWHILE = 1_000_000;

  /** With the loops inside, enough calls to pass the optimising compiler's threshold. */
  private static final int CALLS = 1500;

  /** Sizes that reach both the unrolled part of each kernel and its remainder. */
  private static final int ROWS = 6;

  private static final int LONG = 320;
  private static final int SHORT = 48;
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
    int[] rows = {0, 1, 2, 3, 4, 5};
    for (int call = 0; call < CALLS / 4; call++) {
      Kernel.BEST.multiply(in, 0, ROWS, ROWS, in, out, 0, LONG);
    }
    for (int call = 0; call < CALLS; call++) {
      Kernel.BEST.gather(in[0], rows, 0, ROWS, in, out[0], 0, LONG);
      Kernel.BEST.gather(in[0], rows, 0, 1 + call % 3, in, out[0], 0, LONG);
      Kernel.BEST.gatherShort(in[0], rows, 0, 1 + call % ROWS, in, out[0], SHORT);
      Kernel.BEST.scatter(in[0], rows, 0, 1 + call % 4, in[0], out, SHORT);
    }
  }
}
