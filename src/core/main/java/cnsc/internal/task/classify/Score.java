package cnsc.internal.task.classify;

import cnsc.internal.linalg.Workers;
import cnsc.spi.Table;
import java.util.List;

/** Turns rows into the classes' probabilities, or into one number. Immutable. */
public interface Score {
  Features features();

  /** The number of atoms. */
  int size();

  /**
   * For each row, a probability for each class, or its number. A row gets the same bits alone and
   * in a batch.
   */
  double[][] of(Table rows, Workers workers);

  /** The atoms that add most to one output for one row, the strongest first. */
  default List<Contribution> reasons(Table row, int output, Workers workers) {
    return List.of();
  }

  /**
   * What one atom adds to a score.
   *
   * @param group the atom's class
   */
  record Contribution(int atom, int group, double contribution, String description) {}
}
