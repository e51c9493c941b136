package cnsc.internal.task.classify;

import cnsc.internal.fit.Trainer;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.SparsityAs;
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
   * Each class's atoms. A class with no more rows than atoms keeps those, and rows that are
   * compared by attribute keep a sample; the others learn a dictionary. Among sparse rows, a
   * class's contrast replaces its last atom.
   */
  float[][][] find(boolean byAttribute) {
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
    if (rows.layout() == Layout.SPARSE && !byAttribute && partition.unseen().length > 0) {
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
    return Trainer.atoms(
        block,
        Settings.DEFAULTS
            .with(Setting.ATOMS, partition.atomsPerGroup())
            .with(Setting.ITERATIONS, ITERATIONS)
            .with(Setting.SPARSITY, settings.has(Setting.SPARSITY) ? settings.sparsity() : SPARSITY)
            .with(Setting.SPARSITY_AS, SparsityAs.LAMBDA)
            .with(Setting.SCALE, Scale.NONE)
            .with(Setting.SEED, settings.get(Setting.SEED))
            .with(Setting.THREADS, threads));
  }
}
