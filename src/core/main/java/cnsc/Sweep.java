package cnsc;

import cnsc.internal.fit.AtomSweep;
import java.util.Collections;
import java.util.SortedMap;

/** How well each number of atoms predicts values that the fit did not see. */
public final class Sweep {
  private final SortedMap<Integer, Double> errors;

  Sweep(SortedMap<Integer, Double> errors) {
    this.errors = Collections.unmodifiableSortedMap(errors);
  }

  /** The squared error as a share of the values' squared size, by number of atoms. */
  public SortedMap<Integer, Double> errors() {
    return errors;
  }

  /** The fewest atoms whose error is within 3% of the least. */
  public int best() {
    return AtomSweep.best(errors);
  }
}
