package cnsc.internal.fit;

import cnsc.Iteration;

/** Hears of each iteration, on the thread that called the fit. */
public interface Listener {
  Listener NONE = (step, atoms, codes) -> {};

  /** The atoms (r × d) and the loop's codes (r × rows in use) must not be kept or changed. */
  void iterated(Iteration step, float[][] atoms, float[][] codes);
}
