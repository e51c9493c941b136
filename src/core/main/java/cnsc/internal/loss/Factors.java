package cnsc.internal.loss;

import cnsc.internal.linalg.SparseVector;
import java.util.Collections;

/**
 * The two sides of X ≈ G·F, as far as a descent has come.
 *
 * @param dictionary with the prior of the codes, if rows with gaps were solved under one
 * @param codes a nearly exact code for each row, in the prepared unit; or none
 */
public record Factors(Dictionary dictionary, SparseVector[] codes) {
  /** Atoms for which no codes are known. */
  public Factors(Dictionary dictionary) {
    this(dictionary, new SparseVector[0]);
  }

  /** These factors with another dictionary, for which the codes are still a good guess. */
  public Factors with(Dictionary other) {
    return new Factors(other, codes);
  }

  /** The codes of so many rows. Those of other rows, such as a sample's, give way to zeros. */
  public SparseVector[] codesOf(int rows) {
    return codes.length == rows
        ? codes.clone()
        : Collections.nCopies(rows, SparseVector.EMPTY).toArray(SparseVector[]::new);
  }

  /** {@link #codesOf} as an array for each atom. */
  public float[][] codesByAtom(int rows) {
    float[][] byAtom = new float[dictionary.size()][rows];
    for (int i = 0; i < rows && codes.length == rows; i++) {
      for (int t = 0; t < codes[i].columns().length; t++) {
        byAtom[codes[i].columns()[t]][i] = codes[i].values()[t];
      }
    }
    return byAtom;
  }
}
