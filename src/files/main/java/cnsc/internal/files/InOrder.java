package cnsc.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs tasks on all cores, and hands over their results in the order in which they were given. */
public final class InOrder {
  /** Gives the next task's input, or null at the end. */
  public interface Feed<S> {
    @Nullable S next() throws IOException;
  }

  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** Tasks hold their text or rows, so only a few may wait. */
  private static final int MOST_WAITING = Math.min(2 * THREADS, 16);

  private InOrder() {}

  /**
   * The feed and the receiver run on the caller's thread. Of several failures, the first is thrown.
   */
  public static <S, T> void map(Feed<S> feed, Function<S, T> task, IoConsumer<T> receiver)
      throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    Queue<Future<T>> waiting = new ArrayDeque<>();
    try {
      for (S next = feed.next(); next != null; next = feed.next()) {
        S input = next;
        waiting.add(pool.submit(() -> task.apply(input)));
        if (waiting.size() > MOST_WAITING) {
          receiver.accept(waiting.remove().get());
        }
      }
      while (!waiting.isEmpty()) {
        receiver.accept(waiting.remove().get());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("CNSC was interrupted.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      // A function throws nothing that is checked.
      throw (RuntimeException) requireNonNull(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }
}
