package cnsc.internal.files;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs tasks on all cores, and hands over their results in the order in which they were given. */
public final class InOrder<T> implements AutoCloseable {
  /** Takes a result, on the caller's thread. */
  public interface Receiver<T> {
    void accept(T result) throws IOException;
  }

  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** Tasks hold their text or rows, so only a few may wait. */
  private static final int MOST_WAITING = Math.min(2 * THREADS, 16);

  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final Queue<Future<T>> waiting = new ArrayDeque<>();
  private final Receiver<T> receiver;

  public InOrder(Receiver<T> receiver) {
    this.receiver = receiver;
  }

  public void submit(Callable<T> task) throws IOException {
    waiting.add(pool.submit(task));
    if (waiting.size() > MOST_WAITING) {
      handOver();
    }
  }

  /** Waits for all tasks. If several fail, the first of them is the one thrown. */
  public void finish() throws IOException {
    while (!waiting.isEmpty()) {
      handOver();
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }

  private void handOver() throws IOException {
    try {
      receiver.accept(waiting.remove().get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("CNSC was interrupted.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException(e.getCause());
    }
  }
}
