package cnsc.internal.fit;

import cnsc.internal.model.Step;

/** Hears of each iteration, on the thread that called the fit. */
public interface Listener {
  Listener NONE = (step, atoms, codes) -> {};

  /** The atoms (r × d) and the loop's codes (r × rows in use) must not be kept or changed. */
  void iterated(Step step, float[][] atoms, float[][] codes);
}
