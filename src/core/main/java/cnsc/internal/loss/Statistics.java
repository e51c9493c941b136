package cnsc.internal.loss;

import java.io.Serializable;

/**
 * What the atoms' step needs to know of some rows and their codes. Statistics add up, so those of a
 * block, a partition, a pass and an update's earlier rows are all one thing.
 */
public abstract class Statistics implements Serializable {
  private static final long serialVersionUID = 1;

  /** The rows' loss, with the penalty on their codes. */
  protected double error;

  /** The loss of the rows without any atom, which the error is reported as a share of. */
  protected double size;

  /** What the learned priors of rows with gaps cost beside the error. */
  protected double priorCost;

  private boolean estimate;

  protected Statistics(double error, double size, boolean estimate) {
    this.error = error;
    this.size = size;
    this.estimate = estimate;
  }

  /** Adds statistics of the same loss, for the same atoms. */
  public final Statistics add(Statistics other) {
    error += other.error;
    size += other.size;
    priorCost += other.priorCost;
    estimate |= other.estimate;
    addSums(other);
    return this;
  }

  protected abstract void addSums(Statistics other);

  /** Lets go of the rows, so that a pass can read the next block. */
  public void detach() {}

  /**
   * Improves the atoms that may move, in place, and scales them to unit length.
   *
   * @return the factor by which each atom's codes must grow to make up for its scaling
   */
  public abstract double[] improveAtoms(Problem problem, int iteration);

  /** The error of the same codes after {@link #improveAtoms}. */
  protected abstract double improvedError(Problem problem);

  /** The relative loss, with the penalty on the atoms, before or after their step. */
  public final double loss(Problem problem, boolean improved) {
    double total =
        (improved ? improvedError(problem) : error)
            + problem.constraint().atomPenalty(problem.atoms());
    return size > 0 ? Math.max(0, total / size) : 0;
  }

  /**
   * What the history adds to the loss, since the error alone rises as the priors tighten. Fits are
   * compared without it, as it would reject an atom for a part that few rows have.
   */
  public final double relativePriorCost() {
    return size > 0 ? priorCost / size : 0;
  }

  public final double error() {
    return error;
  }

  public final double size() {
    return size;
  }

  /** Whether the loss comes from a sketch or a sample. */
  public final boolean isEstimate() {
    return estimate;
  }
}
