package cnsc.internal.prepare;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;

/**
 * The strongest columns of sparse rows, which stand in for all. Unlike a projection, this keeps
 * sparse rows sparse and the atoms nonnegative.
 *
 * @param wide the rows with all their columns
 * @param kept the columns that are kept, ascending
 * @param block the narrow rows
 */
public record Narrowing(Block wide, int[] kept, Block block) {

  /**
   * A few columns of sparse rows hold most of what atoms can explain. The rows keep their full
   * lengths, so losses count what was dropped.
   */
  public static Narrowing of(Block wide, int width, Workers workers) {
    SparseBlock rows = (SparseBlock) wide;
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
    return new Narrowing(rows, columns, rows.narrowed(placeOfColumn, width, workers));
  }

  /** An atom on the kept columns, at unit length again. One with nothing there becomes uniform. */
  public float[] narrow(float[] atom) {
    float[] narrow = new float[block.width()];
    for (int t = 0; t < narrow.length; t++) {
      narrow[t] = atom[kept[t]];
    }
    Vectors.normaliseAtom(narrow);
    return narrow;
  }

  /** A narrow atom on all columns, with zeros in those that were dropped. */
  public float[] widen(float[] narrow) {
    float[] atom = new float[wide.width()];
    for (int t = 0; t < narrow.length; t++) {
      atom[kept[t]] = narrow[t];
    }
    return atom;
  }
}
