package cnsc;

import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;

/**
 * Compressed Nonnegative Sparse Coding (Wang and Li, ICDM 2010). It finds atoms F ≥ 0 of unit
 * length and codes G ≥ 0 that minimise J = Σᵢ wᵢ (‖xᵢ − gᵢF‖² + λ Σⱼ |gᵢⱼ|).
 */
public final class Cnsc {
  private Cnsc() {}

  /**
   * Learns a dictionary. One seed gives the same bits on any number of threads.
   *
   * @throws IllegalArgumentException if the data cannot be used or the job cannot fit in the heap
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public static Model fit(Rows rows, Options options) {
    return new Model(
        Fit.run(rows.table(), options.settings(), options.initialAtoms(), Listener.NONE).model());
  }
}
