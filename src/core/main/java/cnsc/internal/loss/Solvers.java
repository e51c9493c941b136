package cnsc.internal.loss;

import cnsc.internal.nnls.ColumnByColumn;
import cnsc.internal.nnls.CoordinateDescent;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.LawsonHanson;
import cnsc.internal.nnls.Multiplicative;
import cnsc.internal.nnls.ProjectedGradient;
import cnsc.internal.nnls.SparseCoding;
import cnsc.spi.Choices.Solver;
import java.io.Serializable;

/**
 * How codes and atoms are improved in one iteration.
 *
 * @param signedData whether a multiplicative rule needs semi-NMF's form, because the rows, their
 *     projections or the codes have negative values
 * @param sparseCodes whether each code is held as its support, and improved on a working set
 * @param singleStep whether the codes get no second iteration, as in a pass over a file
 */
public record Solvers(Solver solver, boolean signedData, boolean sparseCodes, boolean singleStep)
    implements Serializable {

  /** The solvers of a pass over rows that are not in memory. */
  public static Solvers inPasses(int atoms) {
    return new Solvers(Solver.COORDINATE, false, Dictionary.isLarge(atoms), true);
  }

  /**
   * Whether the fit may start from the data, extrapolate and replace atoms. The papers' solvers do
   * none of that, so that they can be compared as they were published.
   */
  public boolean areAccelerated() {
    return solver == Solver.COORDINATE;
  }

  /** The first step must find the codes, whereas later steps follow atoms that moved a little. */
  public HalfStep forCodes(int step) {
    if (!areAccelerated()) {
      return published();
    }
    if (singleStep) {
      return new CoordinateDescent(24, 0.002, step);
    }
    return step == 0 ? new CoordinateDescent(16, 0.01, step) : new CoordinateDescent(4, 0.35, step);
  }

  /**
   * A pass costs far more than the atoms' step, which may therefore sweep often. Atoms with sparse
   * codes share few rows, so one sweep nearly solves their problem.
   */
  public HalfStep forAtoms(int iteration) {
    if (!areAccelerated()) {
      return published();
    }
    return singleStep
        ? new CoordinateDescent(10, 0, ~iteration)
        : new CoordinateDescent(sparseCodes ? 1 : 3, 0.35, ~iteration);
  }

  private HalfStep published() {
    Multiplicative rule = new Multiplicative(signedData);
    return switch (solver) {
      case LARS -> new SparseCoding(rule);
      case ACTIVE_SET -> new ColumnByColumn(LawsonHanson::new);
      case PROJECTED_GRADIENT -> new ColumnByColumn(ProjectedGradient::new);
      case MULTIPLICATIVE, COORDINATE -> rule;
    };
  }
}
