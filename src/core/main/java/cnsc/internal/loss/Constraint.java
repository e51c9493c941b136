package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The signs, penalties and fixed atoms of a fit, in the prepared rows' unit.
 *
 * @param lambda the penalty λ Σ|g| on each code
 * @param lambdaFollowsRows whether an encoded row pays λ times its length over the typical length
 * @param mu the penalty μ Σ|F| on the atoms' entries
 * @param fixed the atoms that must not move
 */
public record Constraint(
    double lambda,
    boolean lambdaFollowsRows,
    double mu,
    boolean signedCodes,
    boolean signedAtoms,
    BitSet fixed)
    implements Serializable {
  /** The part of a constraint that encoding needs, and so a model file holds. */
  public static Constraint onCodes(double lambda, boolean lambdaFollowsRows, boolean signed) {
    return new Constraint(lambda, lambdaFollowsRows, 0, signed, false, new BitSet());
  }

  /** With none of so many atoms free to move. */
  public Constraint withAllFixed(int atoms) {
    BitSet all = new BitSet();
    all.set(0, atoms);
    return new Constraint(lambda, lambdaFollowsRows, mu, signedCodes, signedAtoms, all);
  }

  public Constraint withLambda(double other) {
    return new Constraint(other, lambdaFollowsRows, mu, signedCodes, signedAtoms, fixed);
  }

  /**
   * Cuts a vector to what an atom may be, and returns it. A signed code can stand for either the
   * positive or the negative part, so the larger stays.
   */
  public float[] admit(float[] atom) {
    if (signedAtoms) {
      return atom;
    }
    double balance = 0;
    for (int c = 0; signedCodes && c < atom.length; c++) {
      balance += (double) atom[c] * Math.abs(atom[c]);
    }
    Vectors.scale(atom, balance < 0 ? -1 : 1);
    Vectors.clip(atom, 0, atom.length);
    return atom;
  }

  /** μ Σ|F|. */
  public double atomPenalty(float[][] atoms) {
    return mu == 0
        ? 0
        : mu * Arrays.stream(atoms).mapToDouble(atom -> Vectors.absoluteSum(atom, null)).sum();
  }
}
