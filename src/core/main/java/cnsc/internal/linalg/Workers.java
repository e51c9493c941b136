package cnsc.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one job.
 *
 * <p>An iteration on a sketch has several parallel steps of some tens of microseconds each, which
 * is about what waking a parked thread costs. So helpers spin briefly between steps, and each
 * starts on the same share of the tasks every time, whose data is still in its cache.
 *
 * <p>Callers cut a sum by its shape alone, never by the number of threads, so that results do not
 * depend on that number.
 */
public final class Workers implements AutoCloseable {
  /** Multiply-adds below which handing work to another thread costs more than it saves. */
  private static final double WORTH_SHARING = 200_000;

  /** Multiply-adds that a job does alone before it is worth starting threads for it. */
  private static final double WORTH_STARTING = 20_000_000;

  /** A waiting helper spins, then yields, and parks only once the next step is clearly not near. */
  private static final int SPINS_BEFORE_YIELDING = 200;

  private static final int SPINS_BEFORE_PARKING = 2_000;

  /** One of the independent parts of a batch. */
  public interface Task {
    void run(int index, Scratch scratch);
  }

  /** Work on the positions from {@code from} up to, but not including, {@code to}. */
  public interface RangeTask {
    void run(int from, int to, Scratch scratch);
  }

  private final int threads;
  private final Thread caller = Thread.currentThread();
  private final Scratch ownScratch = new Scratch();
  private final Scratch shared = new Scratch();
  private final List<Thread> helpers = new ArrayList<>();
  private double workSoFar;
  private volatile @Nullable Batch current;
  private volatile boolean closed;

  /** Uses this many threads, the caller's among them; 0 means all cores. */
  public Workers(int threads) {
    this.threads = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
  }

  public int threads() {
    return threads;
  }

  /** Buffers for the caller to hand to all tasks of one operation. */
  public Scratch shared() {
    return shared;
  }

  /** Runs a task on each range. {@code work} is a rough count of multiply-adds in all of them. */
  public void run(Ranges ranges, double work, RangeTask task) {
    run(ranges.count(), work, (i, scratch) -> task.run(ranges.from(i), ranges.to(i), scratch));
  }

  /**
   * Runs tasks 0 to {@code count - 1}. If several fail, the first of them is the one thrown.
   *
   * @throws CancellationException if the calling thread is interrupted; its flag stays set
   */
  public void run(int count, double work, Task task) {
    workSoFar += work;
    if (threads == 1 || count < 2 || work < WORTH_SHARING || workSoFar < WORTH_STARTING) {
      for (int i = 0; i < count; i++) {
        stopIfInterrupted();
        task.run(i, ownScratch);
      }
      return;
    }
    Batch batch = new Batch(task, count, Math.min(threads, count));
    current = batch;
    wake(batch.shares - 1);
    batch.work(0, ownScratch);
    for (int spins = 0; batch.unfinished.get() > 0; spins++) {
      pause(spins);
    }
    batch.rethrow();
  }

  @Override
  public void close() {
    closed = true;
    for (Thread helper : helpers) {
      LockSupport.unpark(helper);
    }
  }

  private void wake(int wanted) {
    while (helpers.size() < wanted) {
      int share = helpers.size() + 1;
      Thread helper = new Thread(() -> help(share), "cnsc-worker-" + share);
      helper.setDaemon(true);
      helpers.add(helper);
      helper.start();
    }
    for (int i = 0; i < wanted; i++) {
      LockSupport.unpark(helpers.get(i));
    }
  }

  private void help(int share) {
    Scratch scratch = new Scratch();
    Batch done = null;
    int spins = 0;
    while (!closed) {
      Batch batch = current;
      if (batch != null && batch != done) {
        batch.work(share, scratch);
        done = batch;
        spins = 0;
      } else if (spins < SPINS_BEFORE_PARKING) {
        pause(spins++);
      } else {
        LockSupport.park();
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the compiler and the collector run.
  private static void pause(int spins) {
    if (spins < SPINS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }

  /** Throws a {@link CancellationException} if this thread is interrupted. */
  public static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("CNSC was interrupted");
    }
  }

  /** Lets a long task, on any thread, stop if the thread that made these workers is interrupted. */
  public void stopIfCallerInterrupted() {
    if (caller.isInterrupted()) {
      throw new CancellationException("CNSC was interrupted");
    }
  }

  /** The tasks of one call, in consecutive shares. A thread that ends its own takes the others. */
  private static final class Batch {
    private final Task task;
    private final int count;
    private final int shares;
    private final AtomicIntegerArray taken;
    private final AtomicInteger unfinished;
    private volatile int firstFailed = Integer.MAX_VALUE;
    private volatile @Nullable Throwable failure;

    Batch(Task task, int count, int shares) {
      this.task = task;
      this.count = count;
      this.shares = shares;
      this.taken = new AtomicIntegerArray(shares);
      this.unfinished = new AtomicInteger(count);
    }

    void work(int ownShare, Scratch scratch) {
      for (int turn = 0; turn < shares; turn++) {
        int share = (ownShare + turn) % shares;
        int from = (int) ((long) count * share / shares);
        int to = (int) ((long) count * (share + 1) / shares);
        int next = from + taken.getAndIncrement(share);
        while (next < to) {
          attempt(next, scratch);
          next = from + taken.getAndIncrement(share);
        }
      }
    }

    private void attempt(int index, Scratch scratch) {
      try {
        if (index < firstFailed) {
          stopIfInterrupted();
          task.run(index, scratch);
        }
      } catch (RuntimeException | Error e) {
        fail(e instanceof CancellationException ? -1 : index, e);
      } finally {
        unfinished.decrementAndGet();
      }
    }

    private synchronized void fail(int index, Throwable cause) {
      if (index < firstFailed) {
        firstFailed = index;
        failure = cause;
      }
    }

    void rethrow() {
      if (failure instanceof RuntimeException e) {
        throw e;
      }
      if (failure instanceof Error e) {
        throw e;
      }
    }
  }
}
