package cnsc.internal.fit;

import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;

/** The fit's descent alone, for a caller that has prepared the rows and needs no codes. */
public final class BareFit {
  private BareFit() {}

  /**
   * Atoms for complete rows, from drawn rows, which a short descent leaves near the data. The
   * sparsity is read as λ itself.
   */
  public static float[][] atoms(Block block, Settings settings) {
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return atoms(block, settings, false, workers);
    }
  }

  static float[][] atoms(Block block, Settings settings, boolean isFirstStart, Workers workers) {
    Objective objective =
        new Objective(settings.get(Setting.SPARSITY), 0, false, false, settings.fixedAtoms(0));
    Run run = new Run(settings, 0, isFirstStart, Listener.NONE, workers);
    float[][] start =
        Start.atoms(new float[0][], block, Method.of(settings, block), objective, run.seed());
    return Descent.from(start, block, objective, run.tolerance(), run).atoms();
  }
}
