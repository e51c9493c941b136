package cnsc.internal.fit;

import cnsc.internal.data.Training;
import cnsc.internal.math.Vectors;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;

/**
 * The penalties and constraints of J, in the prepared rows' unit.
 *
 * @param lambda on the codes
 * @param mu on the atoms' entries
 * @param fixed the atoms that must not move
 */
record Objective(
    double lambda, double mu, boolean signedCodes, boolean signedAtoms, boolean[] fixed) {
  static Objective of(Settings settings, Training training, boolean[] fixed) {

    double sparsity = settings.get(Setting.SPARSITY);
    double lambda =
        switch (settings.get(Setting.SPARSITY_AS)) {
          case RELATIVE -> sparsity * training.typicalLength();
          case LAMBDA -> sparsity / training.preparation().unit();
          case DENSITY -> 0;
        };
    double mu = mu(settings, training.energy(), training.block().width());
    return new Objective(lambda, mu, settings.signedCodes(), settings.signedAtoms(), fixed);
  }

  /** μ = the option × ‖X‖² / (r √d). */
  static double mu(Settings settings, double energy, int width) {
    return settings.get(Setting.ATOM_SPARSITY)
        * energy
        / (settings.get(Setting.ATOMS) * Math.sqrt(width));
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

  /** μ Σ|F|. */
  double atomPenalty(float[][] atoms) {
    double sum = 0;
    for (int j = 0; j < atoms.length && mu > 0; j++) {
      sum += Vectors.absoluteSum(atoms[j], null);
    }
    return mu * sum;
  }
}
