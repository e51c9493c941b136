package cnsc.internal.prepare;

import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Some of the columns, which stand in for all. Unlike a projection, this keeps sparse rows sparse
 * and the atoms nonnegative.
 *
 * @param wide the rows with all their columns
 * @param kept the columns that are kept, ascending
 * @param factors what each of those is multiplied by
 * @param block the narrow rows
 */
public record Narrowing(Block wide, int[] kept, double[] factors, Block block) {
  /** Any estimate of the columns' energies leaves the draw unbiased, so few rows suffice. */
  private static final int ROWS_FOR_ENERGIES = 256;

  /** Keeps about so many columns of a block that has more, and is not all zero. */
  public static Narrowing of(Block wide, int width, long seed, Workers workers) {
    return wide instanceof SparseBlock sparse
        ? strongest(sparse, width, workers)
        : drawn((DenseBlock) wide, width, seed, workers);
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
        rows, columns, Vectors.ones(width), rows.narrowed(placeOfColumn, width, workers));
  }

  /**
   * The strongest columns of dense rows are often alike, as in the middle of pictures, so columns
   * are drawn by importance, and scaled so that a product of two rows estimates the whole one. Each
   * run of columns whose chances sum to 1 gives one draw (stratified sampling).
   */
  private static Narrowing drawn(DenseBlock rows, int width, long seed, Workers workers) {
    Block few = rows.sample(ROWS_FOR_ENERGIES, seed);
    float[] energies = new float[rows.width()];
    for (int i = 0; i < few.size(); i++) {
      Vectors.addSquares(few.weights()[i], few.row(i), energies);
    }
    double[] factors = new double[energies.length];
    SplittableRandom random = Randomness.COLUMNS.generator(seed);
    double passed = 0;
    double due = random.nextDouble();
    for (int c = 0; c < energies.length; c++) {
      double chance = Block.chance(width, 1, energies[c], energies.length, few.energy());
      int draws = chance < 1 ? 0 : 1;
      passed += chance - draws;
      for (; due < passed; draws++) {
        due = Math.floor(due) + 1 + random.nextDouble();
      }
      factors[c] = Math.sqrt(draws / chance);
    }
    int[] kept = IntStream.range(0, factors.length).filter(c -> factors[c] > 0).toArray();
    double[] ofKept = Vectors.picked(factors, kept);
    return new Narrowing(rows, kept, ofKept, rows.narrowed(kept, ofKept, workers));
  }

  /** An atom on the kept columns, at unit length again. One with nothing there becomes uniform. */
  public float[] narrow(float[] atom) {
    float[] narrow = new float[block.width()];
    for (int t = 0; t < narrow.length; t++) {
      narrow[t] = (float) (factors[t] * atom[kept[t]]);
    }
    Vectors.normaliseAtom(narrow);
    return narrow;
  }

  /** A narrow atom on all columns, with zeros in those that were dropped. */
  public float[] widen(float[] narrow) {
    float[] atom = new float[wide.width()];
    for (int t = 0; t < narrow.length; t++) {
      atom[kept[t]] = (float) (narrow[t] / factors[t]);
    }
    return atom;
  }
}
