package cnsc.internal.prepare;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;

/**
 * Keeps the columns of sparse rows that hold the most energy. A projection would fill in the zeros,
 * whereas this keeps the rows sparse and the atoms nonnegative.
 */
public final class Narrowing {
  private final int[] placeOfColumn;
  private final Block block;

  /** Takes a sparse block of at least {@code width} columns. */
  public Narrowing(Block wide, int width, Workers workers) {
    SparseBlock rows = (SparseBlock) wide;
    double[] energies = rows.columnEnergies();
    double[] sorted = energies.clone();
    Arrays.sort(sorted);
    double least = sorted[sorted.length - width];
    long ties = width - Arrays.stream(energies).filter(energy -> energy > least).count();
    placeOfColumn = new int[energies.length];
    for (int c = 0, kept = 0; c < energies.length; c++) {
      placeOfColumn[c] = energies[c] > least || (energies[c] == least && ties-- > 0) ? kept++ : -1;
    }
    block = rows.narrowed(placeOfColumn, width, workers);
  }

  /** The narrow rows. They keep their full lengths, so losses count what was dropped. */
  public Block block() {
    return block;
  }

  /** Atoms on the kept columns, at unit length again. One with nothing there becomes uniform. */
  public float[][] narrow(float[][] atoms) {
    float[][] narrow = new float[atoms.length][block.width()];
    for (int j = 0; j < atoms.length; j++) {
      for (int c = 0; c < placeOfColumn.length; c++) {
        if (placeOfColumn[c] >= 0) {
          narrow[j][placeOfColumn[c]] = atoms[j][c];
        }
      }
      Vectors.normaliseAtom(narrow[j]);
    }
    return narrow;
  }

  /** Narrow atoms on all columns. */
  public float[][] widen(float[][] narrow) {
    float[][] atoms = new float[narrow.length][placeOfColumn.length];
    for (int c = 0; c < placeOfColumn.length; c++) {
      for (int j = 0; j < atoms.length && placeOfColumn[c] >= 0; j++) {
        atoms[j][c] = narrow[j][placeOfColumn[c]];
      }
    }
    return atoms;
  }
}
