package cnsc.internal.prepare;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Hands a finished job's large arrays to the next, as in cross-validation. Memory that the heap has
 * never touched costs several times as much to fill. The collector may still take them at any time.
 */
final class Slabs {
  private static final Queue<WeakReference<float[]>> SPARE = new ConcurrentLinkedQueue<>();

  /** A slab may be this many times as long as asked for. */
  private static final double SLACK = 1.2;

  private Slabs() {}

  /** An array of at least this length, with arbitrary contents. */
  static float[] take(int length) {
    WeakReference<float[]> next = SPARE.poll();
    float[] slab = next == null ? null : next.get();
    return slab != null && slab.length >= length && slab.length <= SLACK * length
        ? slab
        : new float[length];
  }

  /** Replaces the spare arrays by ones that their owner will never use again. */
  static void giveBack(List<float[]> slabs) {
    SPARE.clear();
    for (float[] slab : slabs) {
      SPARE.add(new WeakReference<>(slab));
    }
  }
}
