package cnsc.internal.options;

import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Setting;

/** What a job needs of the scale that auto chooses for it. */
public enum ScaleGoal {
  /** Atoms and codes that describe the rows well. */
  PARTS,
  /** Rows that are compared by their directions, as in clustering and classifying. */
  DIRECTIONS,
  /** Atoms that add up in the data's units, as amounts and shares need. */
  SUMS,
  /** Values that stay as they are, as given atoms and the papers' methods need. */
  UNCHANGED;

  /** The place of the goal among the settings. Users never see it. */
  public static final Setting<ScaleGoal> SETTING = Setting.choice("scale-goal", PARTS, "");

  /** The goal that was set, unless an option speaks of the unscaled values. */
  public static ScaleGoal of(Settings settings) {
    boolean unscaled =
        settings.isPoisson()
            || settings.zerosAreMissing()
            || settings.get(Setting.SPARSITY_AS) == SparsityAs.LAMBDA
            || settings.get(Setting.SOLVER) != Solver.COORDINATE
            || settings.get(Setting.COMPRESSION) == Compression.GAUSSIAN;
    if (unscaled || settings.get(SETTING) == UNCHANGED) {
      return UNCHANGED;
    }
    return settings.get(Setting.PURE) ? SUMS : settings.get(SETTING);
  }
}
