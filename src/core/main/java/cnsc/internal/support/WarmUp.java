package cnsc.internal.support;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Vectors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the kernels compiled while a JVM's first large table loads. Left to itself, HotSpot gets to
 * them late, and meanwhile they run 30 times slower.
 */
public final class WarmUp {
  /** Multiply-adds in one product, below which the job ends before the compiler has. */
  private static final double WORTHWHILE = 1_000_000;

  /** With the loops inside, enough calls to pass the optimising compiler's threshold. */
  private static final int CALLS = 2000;

  /**
   * A method is first compiled for entry in mid-loop, and whole only if it is called after that. So
   * the calls come in rounds, with pauses about as long as a compilation.
   */
  private static final int ROUNDS = 4;

  private static final long PAUSE_NANOS = 30_000_000;

  /** Counts of terms below this reach each kernel's main loop and every kind of remainder. */
  private static final int ROWS = 11;

  /**
   * HotSpot unrolls a loop for the mean length that it has seen, and compiles it anew if it meets a
   * shorter one than any before. So lengths vary, up to twice a tile's or twice a short row's.
   */
  private static final int LONG = 768;

  private static final int SHORT = 160;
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
    for (int round = 0; round < ROUNDS; round++) {
      for (int call = 0; call < CALLS; call++) {
        Kernel.BEST.gather(in[0], rows, 0, call % ROWS, in, out[0], 0, 1 + call % SHORT);
        Kernel.BEST.multiply(in, 0, 3, 3 + call % 3, in, out, 0, 1 + call % LONG);
        Kernel.BEST.scatter(in[0], rows, 0, call % ROWS, in[0], out, 1 + call % SHORT);
        Vectors.transpose(in, 0, call % ROWS, out, 0);
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}
