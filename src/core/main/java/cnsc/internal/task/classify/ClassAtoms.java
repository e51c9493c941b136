package cnsc.internal.task.classify;

import cnsc.internal.fit.Losses;
import cnsc.internal.fit.Start;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Setting;
import java.util.Arrays;

/** Finds each class's atoms among its seen rows, which are given in the space of the kernel. */
record ClassAtoms(
    Block rows, Targets targets, Partition partition, Settings settings, Workers workers) {
  /** A high penalty keeps each atom near some rows, where the kernel needs it. */
  private static final double SPARSITY = 0.3;

  /** Atoms that tell classes apart settle long before the loss does. */
  private static final int ITERATIONS = 6;

  /**
   * Each class's atoms. A class with no more rows than atoms keeps those, and tables in mixed units
   * keep a sample; the others learn a dictionary.
   *
   * @param byAttribute whether the table is in mixed units
   * @param sparse whether the rows are, in which case a class's contrast replaces its last atom
   */
  float[][][] find(boolean byAttribute, boolean sparse) {
    int most = partition.atomsPerGroup();
    float[][][] atoms = new float[partition.seen().length][][];
    workers.run(
        atoms.length,
        (double) ITERATIONS * most * rows.stored(),
        (c, scratch) -> {
          workers.stopIfCallerInterrupted();
          int[] own = partition.seen()[c];
          Block block = weighted(own);
          atoms[c] =
              own.length <= most || byAttribute || block.energy() == 0
                  ? Arrays.stream(own).limit(most).mapToObj(rows::row).toArray(float[][]::new)
                  : learn(block, Math.max(1, workers.threads() / atoms.length));
        });
    if (sparse && !byAttribute && partition.unseen().length > 0) {
      addContrasts(atoms);
    }
    return atoms;
  }

  private void addContrasts(float[][][] atoms) {
    int[] seen = Arrays.stream(partition.seen()).flatMapToInt(Arrays::stream).sorted().toArray();
    float[][] contrasts = Contrasts.of(weighted(seen), targets.chosen(seen), workers);
    for (int c = 0; c < atoms.length; c++) {
      if (atoms[c].length > 1) {
        atoms[c][atoms[c].length - 1] = contrasts[c];
      }
    }
  }

  private Block weighted(int[] some) {
    return rows.select(some, Vectors.toFloats(Vectors.picked(targets.weights(), some)));
  }

  private float[][] learn(Block block, int threads) {
    Settings own =
        Settings.DEFAULTS
            .with(Setting.ATOMS, partition.atomsPerGroup())
            .with(Setting.ITERATIONS, ITERATIONS)
            .with(Setting.SEED, settings.get(Setting.SEED));
    PreparedRows rows = PreparedRows.of(block);
    Dictionary dictionary =
        new Dictionary(
            rows.preparation(),
            block.layout(),
            1,
            Losses.of(own, false, new double[0]),
            Constraint.onCodes(
                settings.has(Setting.SPARSITY) ? settings.sparsity() : SPARSITY, false, false),
            new float[partition.atomsPerGroup()][],
            null);
    try (Workers few = new Workers(threads)) {
      Start.solve(new Problem(rows, dictionary, own, 0, Problem.Origin.RANDOM_START, few));
    }
    return dictionary.atoms();
  }
}
