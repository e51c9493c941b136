package cnsc.internal.fit;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Span;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import java.util.ArrayList;
import java.util.List;

/**
 * Proposes a way out of a local minimum: the atoms that are needed least go to parts that no atom
 * explains. It finds the parts that few rows have, which a start from drawn rows is likely to miss.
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
  private final Objective objective;
  private final float[][] atoms;
  private final float[][] codes;
  private final double[][] codeGram;
  private final Span ofAtoms;
  private final Span ofCodes;

  /** Takes the atoms and codes that it is to change. */
  Exchange(Block block, Objective objective, float[][] atoms, float[][] codes, Workers workers) {
    this.objective = objective;
    boolean cheap =
        block.layout() == Layout.DENSE && (double) atoms.length * block.stored() < CHEAP;
    firstDiscount = cheap ? HOPEFUL : 1;
    this.atoms = atoms;
    this.codes = codes;
    codeGram = Products.gram(codes, block.weights(), workers);
    ofAtoms = new Span(Products.gram(atoms, null, workers));
    ofCodes = new Span(codeGram);
  }

  /**
   * Makes each exchange that promises to lower J by more than {@code worthwhile}, and tells if any
   * did.
   */
  boolean attempt(Candidates candidates, double worthwhile) {
    List<float[]> taken = new ArrayList<>();
    for (int t : Vectors.descendingOrder(candidates.gains)) {
      int spare = 0;
      for (int j = 1; j < atoms.length; j++) {
        spare = cost(j) < cost(spare) ? j : spare;
      }
      if (candidates.gains[t] - (taken.isEmpty() ? firstDiscount : 1) * cost(spare) > worthwhile
          && !resemblesAny(candidates.atoms[t], taken)) {
        handOver(spare);
        atoms[spare] = candidates.atoms[t];
        codes[spare] = candidates.codes[t];
        taken.add(atoms[spare]);
      }
    }
    return !taken.isEmpty();
  }

  /** About how much J rises without an atom. */
  private double cost(int j) {
    return objective.fixed()[j] || Double.isInfinite(ofAtoms.squaredDistance(j))
        ? Double.POSITIVE_INFINITY
        : Math.min(codeGram[j][j] * ofAtoms.squaredDistance(j), ofCodes.squaredDistance(j));
  }

  private void handOver(int spare) {
    boolean toAtoms =
        ofCodes.squaredDistance(spare) < codeGram[spare][spare] * ofAtoms.squaredDistance(spare);
    for (int l = 0; l < atoms.length; l++) {
      if (l != spare && !toAtoms) {
        addPositive(ofAtoms.weight(spare, l), codes[spare], codes[l]);
      } else if (l != spare && !objective.fixed()[l]) {
        addPositive(ofCodes.weight(spare, l), atoms[spare], atoms[l]);
        Vectors.scale(codes[l], (float) Vectors.normalise(atoms[l]));
      }
    }
    ofAtoms.remove(spare);
    ofCodes.remove(spare);
  }

  private static void addPositive(double weight, float[] from, float[] to) {
    Vectors.addScaled((float) Math.max(0, weight), from, to);
  }

  private static boolean resemblesAny(float[] candidate, List<float[]> others) {
    for (float[] other : others) {
      if (Math.abs(Vectors.dot(candidate, other)) > SIMILAR) {
        return true;
      }
    }
    return false;
  }
}
