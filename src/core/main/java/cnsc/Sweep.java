package cnsc;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** How well each number of atoms predicts values that the fit did not see. */
public final class Sweep {
  /** More atoms must lower the error by this share to be preferred. */
  private static final double MARGIN = 0.03;

  private final SortedMap<Integer, Double> errors;

  Sweep(SortedMap<Integer, Double> errors) {
    this.errors = Collections.unmodifiableSortedMap(new TreeMap<>(errors));
  }

  /** The squared error as a share of the values' squared size, by number of atoms. */
  public SortedMap<Integer, Double> errors() {
    return errors;
  }

  /** The fewest atoms whose error is within 3% of the least. */
  public int best() {
    double least = Collections.min(errors.values());
    return errors.entrySet().stream()
        .filter(error -> error.getValue() <= (1 + MARGIN) * least)
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  /** The best number, in words. */
  @Override
  public String toString() {
    int best = best();
    return (best == 1 ? "1 atom predicts best" : best + " atoms predict best")
        + (best == errors.lastKey() ? ", and more may do better" : "");
  }
}
