package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Refusal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.io.Serializable;

/**
 * The penalties and constraints of J, in the prepared rows' unit.
 *
 * @param lambda on the codes
 * @param mu on the atoms' entries: the option × ‖X‖² / (r √d)
 * @param fixed the atoms that must not move
 */
record Objective(
    double lambda, double mu, boolean signedCodes, boolean signedAtoms, boolean[] fixed)
    implements Serializable {
  /**
   * Penalties beyond this many typical lengths leave no code and one entry an atom, and overflow.
   */
  private static final double LARGEST_PENALTY = 1e12;

  static Objective of(Settings settings, Training training, boolean[] fixed) {
    double sparsity = settings.get(Setting.SPARSITY);
    double lambda =
        switch (settings.get(Setting.SPARSITY_AS)) {
          // With a share p of the values, squared errors shrink by p and lengths by √p, so λ
          // follows by √p.
          case RELATIVE ->
              sparsity
                  * training.typicalLength()
                  * (settings.zerosAreMissing() ? Math.sqrt(training.observedShare()) : 1);
          case LAMBDA -> sparsity / training.preparation().unit();
          case DENSITY -> 0;
        };
    if (training.energy() > 0
        ? lambda > LARGEST_PENALTY * training.typicalLength()
        : Double.isInfinite(lambda)) {
      throw tooLarge(Setting.SPARSITY, sparsity);
    }
    double atomSparsity = settings.get(Setting.ATOM_SPARSITY);
    if (atomSparsity > LARGEST_PENALTY) {
      throw tooLarge(Setting.ATOM_SPARSITY, atomSparsity);
    }
    double mu =
        atomSparsity * training.energy() / (fixed.length * Math.sqrt(training.block().width()));
    return new Objective(lambda, mu, settings.signedCodes(), settings.signedAtoms(), fixed);
  }

  private static Refusal tooLarge(Setting<Double> penalty, double value) {
    return new Refusal(
        "The option ",
        penalty,
        " is " + value + ", over 10^12 times the size of the data: lower it.");
  }

  Objective withLambda(double newLambda) {
    return new Objective(newLambda, mu, signedCodes, signedAtoms, fixed);
  }

  boolean anyFixed() {
    for (boolean one : fixed) {
      if (one) {
        return true;
      }
    }
    return false;
  }

  /**
   * Cuts a vector to what an atom may be, and returns it. A signed code can stand for either of its
   * parts, so the larger stays.
   */
  float[] admit(float[] atom) {
    if (signedAtoms) {
      return atom;
    }
    double balance = 0;
    for (int c = 0; signedCodes && c < atom.length; c++) {
      balance += (double) atom[c] * Math.abs(atom[c]);
    }
    if (balance < 0) {
      Vectors.scale(atom, -1);
    }
    Vectors.clip(atom, 0, atom.length);
    return atom;
  }

  /** μ Σ|F|. */
  double atomPenalty(float[][] atoms) {
    double sum = 0;
    for (int j = 0; j < atoms.length && mu > 0; j++) {
      sum += Vectors.absoluteSum(atoms[j], null);
    }
    return mu * sum;
  }
}
