package cnsc.internal.task.classify;

import cnsc.internal.fit.Losses;
import cnsc.internal.fit.Start;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * A dictionary for each class, one after another.
 *
 * @param firstAtom where each class's atoms start, and at the end their number
 * @param shares each class's share of the training rows' weight
 */
public record ClassDictionaries(float[][] atoms, int[] firstAtom, double[] shares, double lambda) {
  /** Atoms that tell classes apart settle long before the loss does. */
  private static final int ITERATIONS = 12;

  /** Fits some rows of a block. A class with no more rows than atoms keeps the rows themselves. */
  static ClassDictionaries fit(
      Block block, int[][] rowsOfClass, Recipe recipe, long seed, Workers workers) {
    int classes = rowsOfClass.length;
    Settings settings =
        Settings.DEFAULTS
            .with(Setting.ATOMS, recipe.atoms())
            .with(Setting.SPARSITY, recipe.sparsity())
            .with(Setting.ITERATIONS, ITERATIONS)
            .with(Setting.SEED, seed)
            .with(Setting.THREADS, Math.max(1, workers.threads() / classes));
    float[][][] parts = new float[classes][][];
    double[] weights = new double[classes];
    workers.run(
        classes,
        (double) ITERATIONS * recipe.atoms() * block.stored(),
        (c, scratch) -> {
          workers.stopIfCallerInterrupted();
          weights[c] = Arrays.stream(rowsOfClass[c]).mapToDouble(i -> block.weights()[i]).sum();
          int[] rows =
              Arrays.stream(rowsOfClass[c]).filter(i -> block.squaredLength(i) > 0).toArray();
          parts[c] =
              rows.length <= recipe.atoms()
                  ? Arrays.stream(rows).mapToObj(block::row).toArray(float[][]::new)
                  : atoms(block.select(rows), settings);
        });
    int[] firstAtom = new int[classes + 1];
    for (int c = 0; c < classes; c++) {
      firstAtom[c + 1] = firstAtom[c] + parts[c].length;
    }
    return new ClassDictionaries(
        Arrays.stream(parts).flatMap(Arrays::stream).toArray(float[][]::new),
        firstAtom,
        MathArrays.normalizeArray(weights, 1),
        recipe.sparsity());
  }

  public int classes() {
    return shares.length;
  }

  /** Atoms from drawn rows, which a short descent leaves near the data. */
  private static float[][] atoms(Block block, Settings settings) {
    PreparedRows rows = PreparedRows.of(block);
    Dictionary dictionary =
        new Dictionary(
            rows.preparation(),
            block.layout(),
            1,
            Losses.of(settings, false, new double[0]),
            Constraint.onCodes(settings.sparsity(), false, false),
            new float[settings.get(Setting.ATOMS)][],
            null);
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Start.solve(new Problem(rows, dictionary, settings, 0, Problem.Origin.RANDOM_START, workers));
    }
    return dictionary.atoms();
  }
}
