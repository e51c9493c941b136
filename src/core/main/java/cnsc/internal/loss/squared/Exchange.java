package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import java.util.BitSet;

/**
 * Gives the atoms that are needed least to {@link Candidates}. It finds the parts that few rows
 * have, which a start is likely to miss.
 *
 * <p>An atom is spare if it is nearly a mix of others, whose codes can take over, or if its codes
 * are nearly a mix of others', whose atoms can. Both ignore signs, so the loop must check the
 * result.
 */
final class Exchange {
  /** Candidates with a larger cosine are after the same part. */
  private static final double SIMILAR = 0.3;

  /**
   * An atom's cost is estimated with all others held still, and is several times too high where
   * they overlap. On dense rows so few that a failed trial takes little, one is made at this share
   * of it.
   */
  private static final double HOPEFUL = 0.25;

  /** The multiply-adds of a product with all rows, up to which a trial takes little. */
  private static final double CHEAP = 2e7;

  private final double firstDiscount;
  private final BitSet fixed;
  private final float[][] atoms;
  private final float[][] codes;
  private final double[][] codeGram;
  private final Span ofAtoms;
  private final Span ofCodes;

  /** Takes the codes that it is to change, and GᵀWG of all rows that count. */
  Exchange(Problem problem, Block block, float[][] codes, double[][] codeGram) {
    atoms = problem.atoms();
    fixed = problem.constraint().fixed();
    firstDiscount =
        block.layout() == Layout.DENSE && (double) atoms.length * block.stored() < CHEAP
            ? HOPEFUL
            : 1;
    this.codes = codes;
    this.codeGram = codeGram;
    ofAtoms = new Span(Products.gram(atoms, null, problem.workers()));
    ofCodes = new Span(codeGram);
  }

  /**
   * Makes each exchange that promises to lower J by more than {@code worthwhile}, and returns the
   * replaced atoms.
   */
  BitSet make(Candidates candidates, double worthwhile) {
    BitSet taken = new BitSet();
    for (int t : Vectors.descendingOrder(candidates.gains)) {
      float[] candidate = candidates.atoms[t];
      int spare = 0;
      for (int j = 1; j < atoms.length; j++) {
        spare = cost(j) < cost(spare) ? j : spare;
      }
      if (candidates.gains[t] - (taken.isEmpty() ? firstDiscount : 1) * cost(spare) > worthwhile
          && taken.stream().noneMatch(j -> Math.abs(Vectors.dot(candidate, atoms[j])) > SIMILAR)) {
        handOver(spare);
        atoms[spare] = candidate;
        codes[spare] = candidates.codes[t];
        taken.set(spare);
      }
    }
    return taken;
  }

  /** About how much J rises without an atom. */
  private double cost(int j) {
    return fixed.get(j) || Double.isInfinite(ofAtoms.squaredDistance(j))
        ? Double.POSITIVE_INFINITY
        : Math.min(codeGram[j][j] * ofAtoms.squaredDistance(j), ofCodes.squaredDistance(j));
  }

  private void handOver(int spare) {
    boolean toAtoms =
        ofCodes.squaredDistance(spare) < codeGram[spare][spare] * ofAtoms.squaredDistance(spare);
    for (int l = 0; l < atoms.length; l++) {
      if (l != spare && !toAtoms) {
        Vectors.addScaled((float) Math.max(0, ofAtoms.weight(spare, l)), codes[spare], codes[l]);
      } else if (l != spare && !fixed.get(l)) {
        Vectors.addScaled((float) Math.max(0, ofCodes.weight(spare, l)), atoms[spare], atoms[l]);
        Vectors.scale(codes[l], (float) Vectors.normalise(atoms[l]));
      }
    }
    ofAtoms.remove(spare);
    ofCodes.remove(spare);
  }
}
