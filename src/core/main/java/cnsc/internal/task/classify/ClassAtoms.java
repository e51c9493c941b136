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
import java.util.stream.IntStream;

/** Finds each class's atoms among its seen rows, which are given in the space of the kernel. */
record ClassAtoms(
    Block rows,
    Targets targets,
    Partition partition,
    int most,
    Settings settings,
    Workers workers) {
  /** A high penalty keeps each atom near some rows, where the kernel needs it. */
  private static final double SPARSITY = 0.3;

  /** Atoms that tell classes apart settle long before the loss does. */
  private static final int ITERATIONS = 6;

  /** Atoms only mark where a class lies, which so many rows for each of them show. */
  private static final int ROWS_PER_ATOM = 20;

  /**
   * Each class's atoms. A class with no more rows than atoms keeps those, and rows that are
   * compared by attribute keep a sample; the others learn a dictionary. Among sparse rows, a
   * class's contrast replaces its last atom.
   */
  float[][][] find(boolean byAttribute) {

    float[][][] atoms = new float[partition.seen().length][][];
    workers.run(
        atoms.length,
        (double) ITERATIONS * most * rows.stored(),
        (c, scratch) -> {
          workers.stopIfCallerInterrupted();
          int[] own = partition.seen()[c];
          Block block =
              weighted(Arrays.copyOf(own, (int) Math.min(own.length, (long) ROWS_PER_ATOM * most)));
          atoms[c] =
              own.length <= most || byAttribute || block.energy() == 0
                  ? Arrays.stream(own).limit(most).mapToObj(rows::row).toArray(float[][]::new)
                  : learn(block, Math.max(1, workers.threads() / atoms.length));
        });
    if (rows.layout() == Layout.SPARSE && !byAttribute && partition.unseen().length > 0) {
      addContrasts(atoms);
    }
    // Under a given number of atoms, means of rows take the place of rows, and of atoms so many
    // that each would be learned from one row.
    for (int c = 0; c < atoms.length && settings.get(Setting.ATOMS) > 0; c++) {
      if (partition.seen()[c].length < 2 * atoms[c].length || keptRows(c, atoms[c]) > 0) {
        atoms[c] = new GroupMeans(rows, targets.weights()).of(partition.seen()[c], most);
      }
    }
    return atoms;
  }

  /** How many of the atoms are training rows. */
  long keptRows(float[][][] atoms) {
    return IntStream.range(0, atoms.length).mapToLong(c -> keptRows(c, atoms[c])).sum();
  }

  /** Rows that are kept lead their class. */
  private long keptRows(int group, float[][] atoms) {
    return IntStream.range(0, atoms.length)
        .filter(j -> Arrays.equals(atoms[j], rows.row(partition.seen()[group][j])))
        .count();
  }

  private void addContrasts(float[][][] atoms) {
    int[] seen = Arrays.stream(partition.allSeen()).sorted().toArray();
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
            .with(Setting.ATOMS, most)
            .with(Setting.ITERATIONS, ITERATIONS)
            .with(Setting.SPARSITY, settings.has(Setting.SPARSITY) ? settings.sparsity() : SPARSITY)
            .with(Setting.SPARSITY_AS, SparsityAs.LAMBDA)
            .with(Setting.SCALE, Scale.NONE)
            .with(Setting.SEED, settings.get(Setting.SEED))
            .with(Setting.THREADS, threads));
  }
}
