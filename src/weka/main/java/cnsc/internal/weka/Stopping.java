package cnsc.internal.weka;

import java.util.concurrent.CancellationException;

/** Weka expects a stopped scheme to throw an {@link InterruptedException}. */
public final class Stopping {
  private Stopping() {}

  /** The exception to throw in place of the core's. It takes over the thread's flag. */
  public static InterruptedException asInterrupted(CancellationException cause) {
    Thread.interrupted();
    return (InterruptedException) new InterruptedException("CNSC was stopped.").initCause(cause);
  }
}
