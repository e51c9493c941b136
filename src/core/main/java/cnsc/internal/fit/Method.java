package cnsc.internal.fit;

import cnsc.Options.Compression;
import cnsc.internal.data.Block;
import cnsc.internal.math.Tune;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.solve.ColumnByColumn;
import cnsc.internal.solve.CoordinateDescent;
import cnsc.internal.solve.LawsonHanson;
import cnsc.internal.solve.Multiplicative;
import cnsc.internal.solve.ProjectedGradient;
import cnsc.internal.solve.Solver;
import cnsc.internal.solve.SparseCoding;

/**
 * The solvers of the two half-steps.
 *
 * @param firstCodes for rows that have no codes yet
 * @param published whether it runs as in the papers: from uniform random atoms, with neither
 *     extrapolation nor reseeding
 */
record Method(Solver firstCodes, Solver codes, Solver atoms, boolean published) {
  static Method of(Settings settings, Block block) {
    Compression compression = settings.get(Setting.COMPRESSION);
    boolean plainRule =
        !block.hasNegatives()
            && !settings.signedCodes()
            && (compression == Compression.NONE || compression == Compression.AUTO);
    return switch (settings.get(Setting.SOLVER)) {
      case COORDINATE ->
          new Method(
              new CoordinateDescent(Tune.i("fs", 16), Tune.d("fe", 0.01)),
              new CoordinateDescent(Tune.i("cs", 4), Tune.d("ce", 0.3)),
              new CoordinateDescent(Tune.i("as", 3), Tune.d("ae", 0.3)),
              false);
      case LARS -> published(new SparseCoding(new Multiplicative(!plainRule)));
      case MULTIPLICATIVE -> published(new Multiplicative(!plainRule));
      case ACTIVE_SET -> published(new ColumnByColumn(LawsonHanson::new));
      case PROJECTED_GRADIENT -> published(new ColumnByColumn(ProjectedGradient::new));
    };
  }

  private static Method published(Solver solver) {
    return new Method(solver, solver, solver, true);
  }
}
