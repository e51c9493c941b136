package cnsc.internal.prepare;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Some of the columns, which stand in for all. Unlike a projection, this keeps sparse rows sparse
 * and the atoms nonnegative.
 *
 * @param wide the rows with all their columns
 * @param kept the columns that are kept, each with the factor that it is multiplied by
 * @param block the narrow rows
 */
public record Narrowing(Block wide, SparseVector kept, Block block) {
  /** Keeps about so many columns of a block that has more, and is not all zero. */
  public static Narrowing of(Block wide, int width, long seed, Workers workers) {
    return wide instanceof SparseBlock sparse
        ? strongest(sparse, width, workers)
        : sampled((DenseBlock) wide, width, seed, workers);
  }

  /**
   * A few columns of sparse rows hold most of what atoms can explain. The rows keep their full
   * lengths, so losses count what was dropped.
   */
  private static Narrowing strongest(SparseBlock rows, int width, Workers workers) {
    double[] energies = rows.columnEnergies();
    double[] sorted = energies.clone();
    Arrays.sort(sorted);
    double least = sorted[sorted.length - width];
    long ties =
        Arrays.stream(sorted, sorted.length - width, sorted.length)
            .filter(energy -> energy == least)
            .count();
    int[] columns = new int[width];
    int[] placeOfColumn = new int[energies.length];
    for (int c = 0, kept = 0; c < energies.length; c++) {
      placeOfColumn[c] = -1;
      if (energies[c] > least || (energies[c] == least && ties-- > 0)) {
        columns[kept] = c;
        placeOfColumn[c] = kept++;
      }
    }
    return new Narrowing(
        rows,
        new SparseVector(columns, Vectors.toFloats(Vectors.ones(width))),
        rows.narrowed(placeOfColumn, width, workers));
  }

  /**
   * The strongest columns of dense rows are often all alike, as in the middle of pictures. So they
   * are drawn with the chances that rows get, and scaled so that a product of two rows estimates
   * the whole one. Neighbours are often alike too, so each run of columns whose chances sum to 1
   * gives one draw (stratified sampling). Even steps would see only one of interleaved channels.
   */
  private static Narrowing sampled(DenseBlock rows, int width, long seed, Workers workers) {
    double[] energies = rows.columnEnergies(workers);
    float[] factors = new float[energies.length];
    SplittableRandom random = Randomness.COLUMNS.generator(seed);
    double passed = 0;
    double due = random.nextDouble();
    for (int c = 0; c < energies.length; c++) {
      double chance = Block.chance(width, 1, energies[c], energies.length, rows.energy());
      int draws = chance < 1 ? 0 : 1;
      passed += chance - draws;
      for (; due < passed; draws++) {
        due = Math.floor(due) + 1 + random.nextDouble();
      }
      factors[c] = (float) Math.sqrt(draws / chance);
    }
    SparseVector kept = SparseVector.of(factors);
    return new Narrowing(rows, kept, rows.narrowed(kept, workers));
  }

  /** An atom on the kept columns, at unit length again. One with nothing there becomes uniform. */
  public float[] narrow(float[] atom) {
    float[] narrow = new float[block.width()];
    kept.pick(atom, 0, 0, narrow.length, narrow);
    Vectors.normaliseAtom(narrow);
    return narrow;
  }

  /** A narrow atom on all columns, with zeros in those that were dropped. */
  public float[] widen(float[] narrow) {
    float[] atom = new float[wide.width()];
    for (int t = 0; t < narrow.length; t++) {
      atom[kept.columns()[t]] = narrow[t] / kept.values()[t];
    }
    return atom;
  }
}
