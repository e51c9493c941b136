package cnsc.internal.descent;

import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Solvers;
import cnsc.internal.options.Purpose;
import cnsc.spi.Choices.Compression;
import java.util.EnumSet;
import java.util.Set;

/**
 * All that the options and the survey have decided about a fit. No later step reads an option.
 *
 * @param atoms their number, with the given ones
 * @param iterations the most of one start, in all its stages
 * @param tolerance that of the {@link StoppingRule}, in every stage
 * @param starts the number of starts
 */
public record Method(
    Loss loss,
    int atoms,
    Penalty penalty,
    Solvers solvers,
    Sketching sketching,
    int iterations,
    double tolerance,
    long seed,
    int starts,
    Set<Refinement> refinements) {

  /**
   * What may stand in for the rows.
   *
   * @param directions those of an adaptive sketch, or 0 to choose them
   * @param kd the projected attributes of a Gaussian sketch, or 0 for all
   * @param kn its projected rows, or 0 for all
   * @param mayDropColumns false where atoms are fixed or all given, as those need every column
   */
  public record Sketching(
      Compression compression,
      int directions,
      int kd,
      int kn,
      boolean mayDropColumns,
      Purpose purpose) {}

  /** The steps that may follow the descents. */
  public enum Refinement {
    /** Each atom becomes its median over the starts. */
    CONSENSUS,
    /** The atoms move as close around the rows as the noise allows. */
    PURITY,
    /** The noise of the rows about known atoms is learned. */
    NOISE,
    /** Each row keeps only the known atoms that it supports. */
    SELECTION,
    /** Atoms are dropped that no row uses, or that in a table say the same as a larger one. */
    PRUNING
  }

  public boolean wants(Refinement refinement) {
    return refinements.contains(refinement);
  }

  /** Whether the fit is one of several: a restart, or a sweep's candidate. */
  boolean comparesFits() {
    return starts > 1 || sketching.purpose() == Purpose.CANDIDATE;
  }

  /** Whether many atoms only mark where the rows lie, for which a sample of those is enough. */
  boolean findsLandmarks() {
    return sketching.purpose() == Purpose.CLUSTERING && solvers.sparseCodes();
  }

  /** This method with one more refinement. */
  public Method with(Refinement refinement) {
    Set<Refinement> more = EnumSet.of(refinement);
    more.addAll(refinements);
    return new Method(
        loss, atoms, penalty, solvers, sketching, iterations, tolerance, seed, starts, more);
  }

  /** This method for another number of atoms. */
  public Method withAtoms(int count) {
    return new Method(
        loss, count, penalty, solvers, sketching, iterations, tolerance, seed, starts, refinements);
  }

  /** This method under another loss: that of a saved model, or of a start's easier problem. */
  public Method withLoss(Loss other) {
    return new Method(
        other,
        atoms,
        penalty,
        solvers,
        sketching,
        iterations,
        tolerance,
        seed,
        starts,
        refinements);
  }

  /** This method for at most so many iterations, which are too few to pay for a sketch. */
  public Method briefly(int most) {
    return new Method(
        loss,
        atoms,
        penalty,
        solvers,
        new Sketching(Compression.NONE, 0, 0, 0, false, Purpose.RESULT),
        Math.min(most, iterations),
        tolerance,
        seed,
        starts,
        refinements);
  }
}
