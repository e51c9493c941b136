package cnsc.internal.descent;

import cnsc.Iteration;
import cnsc.internal.loss.Factors;
import java.util.function.Supplier;

/** Hears of each iteration, on the thread that called the fit. */
public interface Listener {
  Listener NONE = (step, factors) -> {};

  /** The factors are those of the rows in use, and must not be kept or changed. */
  void iterated(Iteration step, Supplier<Factors> factors);
}
