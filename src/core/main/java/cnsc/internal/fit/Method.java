package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.nnls.ColumnByColumn;
import cnsc.internal.nnls.CoordinateDescent;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.LawsonHanson;
import cnsc.internal.nnls.Multiplicative;
import cnsc.internal.nnls.ProjectedGradient;
import cnsc.internal.nnls.SparseCoding;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;

/**
 * The solvers of the two half-steps.
 *
 * @param firstCodes for rows that have no codes yet
 * @param published whether it runs as in the papers: from uniform random atoms, with neither
 *     extrapolation nor reseeding
 */
record Method(HalfStep firstCodes, HalfStep codes, HalfStep atoms, boolean published) {
  private static final int COLD_SWEEPS = 16;
  private static final int CODE_SWEEPS = 4;

  /** A large dictionary gets one: its atoms share few rows, so their problem is nearly diagonal. */
  private static final int ATOM_SWEEPS = 3;

  /**
   * HALS ends when a sweep moves the values by this share of what its first sweep did: from zero
   * codes, and from the last iteration's.
   */
  private static final double COLD_ENOUGH = 0.01;

  private static final double WARM_ENOUGH = 0.35;

  static Method of(Settings settings, Block block) {
    Compression compression = settings.get(Setting.COMPRESSION);
    boolean plainRule =
        !block.hasNegatives()
            && !settings.signedCodes()
            && (compression == Compression.NONE || compression == Compression.AUTO);
    return switch (settings.get(Setting.SOLVER)) {
      case COORDINATE ->
          new Method(
              new CoordinateDescent(COLD_SWEEPS, COLD_ENOUGH),
              new CoordinateDescent(CODE_SWEEPS, WARM_ENOUGH),
              new CoordinateDescent(
                  Dictionary.isLarge(settings.get(Setting.ATOMS)) ? 1 : ATOM_SWEEPS, WARM_ENOUGH),
              false);
      case LARS -> published(new SparseCoding(new Multiplicative(!plainRule)));
      case MULTIPLICATIVE -> published(new Multiplicative(!plainRule));
      case ACTIVE_SET -> published(new ColumnByColumn(LawsonHanson::new));
      case PROJECTED_GRADIENT -> published(new ColumnByColumn(ProjectedGradient::new));
    };
  }

  private static Method published(HalfStep solver) {
    return new Method(solver, solver, solver, true);
  }
}
