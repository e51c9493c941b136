package cnsc;

/**
 * Follows a fit. To cancel one, throw a {@link java.util.concurrent.CancellationException} from
 * here, or interrupt its thread, as {@code Future.cancel(true)} does.
 */
@FunctionalInterface
public interface Progress {
  /** Hears nothing. */
  Progress NONE = iteration -> {};

  /** Called after each iteration of each start, on the thread that called the fit. */
  void iterated(Iteration iteration);
}
