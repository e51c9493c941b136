package cnsc;

import cnsc.internal.fit.AtomSweep;
import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import java.util.SortedMap;
import java.util.TreeMap;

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

  /** Fits once for each number of atoms, from no initial ones, and scores it on held-out values. */
  public static Sweep sweep(Rows rows, Options options, int... atoms) {
    if (atoms.length == 0) {
      throw new IllegalArgumentException("There is nothing to sweep: give some numbers of atoms.");
    }
    AtomSweep sweep = new AtomSweep(rows.table(), options.settings());
    SortedMap<Integer, Double> errors = new TreeMap<>();
    for (int count : atoms) {
      errors.computeIfAbsent(count, sweep::error);
    }
    return new Sweep(errors);
  }
}
