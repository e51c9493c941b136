package cnsc.internal.linalg;

import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one job.
 *
 * <p>The caller and its helpers take tasks from one counter. The caller never waits for a helper to
 * wake, only for tasks that have begun, so even steps of some microseconds can be shared.
 *
 * <p>Callers cut a sum by its shape alone, never by the number of threads, so that results do not
 * depend on that number.
 */
public final class Workers implements AutoCloseable {
  /** Multiply-adds below which handing work to another thread costs more than it saves. */
  private static final double WORTH_SHARING = 200_000;

  /** One of the independent parts of a batch. */
  public interface Task {
    void run(int index, Scratch scratch);
  }

  /** Work on the positions from {@code from} up to, but not including, {@code to}. */
  public interface RangeTask {
    void run(int from, int to, Scratch scratch);
  }

  /** One of several fits, or the like. */
  public interface Job<T> {
    T run(int index, Workers workers);
  }

  private final int threads;
  private final Thread caller;
  private final Scratch ownScratch = new Scratch();
  private final Scratch shared = new Scratch();

  @SuppressWarnings(
      "ThreadLocalUsage") // The helpers end with the job, and their buffers with them.
  private final ThreadLocal<Scratch> helperScratch = ThreadLocal.withInitial(Scratch::new);

  private final ExecutorService helpers;

  /** Uses this many threads, the caller's among them; 0 means all cores. */
  public Workers(int threads) {
    this(threads, Thread.currentThread());
  }

  private Workers(int threads, Thread caller) {
    this.caller = caller;
    this.threads = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    helpers = Executors.newFixedThreadPool(Math.max(1, this.threads - 1), Workers::newHelper);
  }

  private static Thread newHelper(Runnable work) {
    Thread helper = new Thread(work, "cnsc-worker");
    helper.setDaemon(true);
    return helper;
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
    Tasks tasks = new Tasks(task, count);
    for (int t = 1; t < Math.min(threads, count) && work >= WORTH_SHARING; t++) {
      helpers.execute(() -> tasks.work(helperScratch.get()));
    }
    tasks.work(ownScratch);
    tasks.await();
  }

  /**
   * Runs whole jobs side by side, each on workers of its own that divide these threads. That keeps
   * the cores busy where one job's steps are too short to share.
   *
   * @param receiver gets the results in their order, on this thread
   */
  public <T> void sideBySide(int count, Job<T> job, Consumer<T> receiver) {
    Thread receiving = Thread.currentThread();
    Map<Integer, T> waiting = new ConcurrentHashMap<>();
    AtomicInteger delivered = new AtomicInteger();
    Runnable deliver =
        () -> {
          while (waiting.containsKey(delivered.get())) {
            receiver.accept(waiting.remove(delivered.getAndIncrement()));
          }
        };
    run(
        count,
        Double.POSITIVE_INFINITY,
        (index, scratch) -> {
          try (Workers own = new Workers(Math.max(1, threads / count), caller)) {
            waiting.put(index, job.run(index, own));
          }
          if (Thread.currentThread().equals(receiving)) {
            deliver.run();
          }
        });
    deliver.run();
  }

  /** Runs the jobs of {@link #sideBySide} one after another, which takes less memory. */
  public <T> void inTurn(int count, Job<T> job, Consumer<T> receiver) {
    for (int index = 0; index < count; index++) {
      receiver.accept(job.run(index, this));
    }
  }

  @Override
  public void close() {
    helpers.shutdown();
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

  /** The tasks of one call. */
  private final class Tasks {
    private final Task task;
    private final int count;
    private final AtomicInteger next = new AtomicInteger();
    private final Semaphore finished = new Semaphore(0);
    private volatile int firstFailed = Integer.MAX_VALUE;
    private volatile @Nullable Throwable failure;

    Tasks(Task task, int count) {
      this.task = task;
      this.count = count;
    }

    void work(Scratch scratch) {
      for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
        attempt(index, scratch);
      }
    }

    private void attempt(int index, Scratch scratch) {
      try {
        if (index < firstFailed) {
          stopIfCallerInterrupted();
          task.run(index, scratch);
        }
      } catch (RuntimeException | Error e) {
        fail(e instanceof CancellationException ? -1 : index, e);
      } finally {
        finished.release();
      }
    }

    private synchronized void fail(int index, Throwable cause) {
      if (index < firstFailed) {
        firstFailed = index;
        failure = cause;
      }
    }

    /** Waits for all tasks, and throws what the first that failed threw. */
    void await() {
      finished.acquireUninterruptibly(count);
      if (failure instanceof RuntimeException e) {
        throw e;
      }
      if (failure instanceof Error e) {
        throw e;
      }
    }
  }
}
