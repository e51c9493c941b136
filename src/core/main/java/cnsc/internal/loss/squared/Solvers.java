package cnsc.internal.loss.squared;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.nnls.ColumnByColumn;
import cnsc.internal.nnls.CoordinateDescent;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.LawsonHanson;
import cnsc.internal.nnls.Multiplicative;
import cnsc.internal.nnls.ProjectedGradient;
import cnsc.internal.nnls.SparseCoding;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;

/** Chooses the solvers of the two half-steps. */
final class Solvers {
  private Solvers() {}

  /**
   * Codes from zero get many sweeps, and most of all in a pass, where they get no second step.
   * Later steps only follow atoms that have moved a little.
   */
  static HalfStep forCodes(Problem problem, int steps) {
    if (problem.isPublished()) {
      return published(problem);
    }
    if (problem.origin() == Problem.Origin.PASS) {
      return new CoordinateDescent(24, 0.002, steps);
    }
    return steps == 0 ? fromZero(steps) : new CoordinateDescent(4, 0.35, steps);
  }

  /** For codes or atoms that have no values yet. */
  static HalfStep fromZero(int seed) {
    return new CoordinateDescent(16, 0.01, seed);
  }

  /**
   * A pass costs far more than the atoms' step, which may therefore sweep often. The atoms of a
   * large dictionary share few rows, so one sweep nearly solves their problem.
   */
  static HalfStep forAtoms(Problem problem, int iteration) {
    if (problem.isPublished()) {
      return published(problem);
    }
    return problem.origin() == Problem.Origin.PASS
        ? new CoordinateDescent(10, 0, ~iteration)
        : new CoordinateDescent(Dictionary.isLarge(problem.size()) ? 1 : 3, 0.35, ~iteration);
  }

  /**
   * Negative values, which a projection also brings, need semi-NMF's form of a multiplicative rule.
   */
  private static HalfStep published(Problem problem) {
    Compression compression = problem.settings().get(Setting.COMPRESSION);
    Multiplicative rule =
        new Multiplicative(
            problem.block().hasNegatives()
                || problem.constraint().signedCodes()
                || compression == Compression.GAUSSIAN
                || compression == Compression.ADAPTIVE);
    return switch (problem.settings().get(Setting.SOLVER)) {
      case LARS -> new SparseCoding(rule);
      case ACTIVE_SET -> new ColumnByColumn(LawsonHanson::new);
      case PROJECTED_GRADIENT -> new ColumnByColumn(ProjectedGradient::new);
      case MULTIPLICATIVE, COORDINATE -> rule;
    };
  }
}
