package cnsc.internal.fit;

import cnsc.internal.compress.Surrogate;
import cnsc.internal.math.Products;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;

/**
 * The sufficient statistics of the atom step (Mairal et al., 2010): all that it needs to know of
 * the rows and their codes.
 *
 * @param gram A = GᵀWG
 * @param rhs C = GᵀWX
 * @param codeSums Σᵢ wᵢ|gᵢⱼ| for each atom
 * @param energy ‖X‖²
 */
record Statistics(double[][] gram, float[][] rhs, double[] codeSums, double energy) {
  static Statistics of(Surrogate surrogate, float[][] codes, Objective objective, Workers workers) {
    Surrogate.Normal normal = surrogate.forAtoms(codes);
    float[] weights = surrogate.block().weights();
    double[] sums = new double[codes.length];
    if (objective.lambda() > 0) {
      workers.run(
          codes.length,
          8.0 * codes.length * weights.length,
          (j, scratch) ->
              sums[j] =
                  objective.signedCodes()
                      ? Vectors.absoluteSum(codes[j], weights)
                      : Vectors.dot(codes[j], weights));
    }
    return new Statistics(normal.gram(), normal.rhs(), sums, surrogate.energy());
  }

  /** J / ‖X‖² for these codes and some atoms. */
  double loss(float[][] atoms, Objective objective, Workers workers) {
    return loss(atoms, Products.gram(atoms, null, workers), objective, workers);
  }

  /** The same, given the atoms' Gram matrix. */
  double loss(float[][] atoms, double[][] atomGram, Objective objective, Workers workers) {
    double[] matches = new double[atoms.length];
    workers.run(
        atoms.length,
        8.0 * atoms.length * atoms[0].length,
        (j, scratch) -> matches[j] = Vectors.dot(rhs[j], atoms[j]));
    double penalties = objective.lambda() * Vectors.sum(codeSums) + objective.atomPenalty(atoms);
    return Math.max(
        0, 1 + (Vectors.dot(gram, atomGram) - 2 * Vectors.sum(matches) + penalties) / energy);
  }

  /**
   * The same statistics after each atom's codes have grown by its factor. C is changed in place.
   */
  Statistics scaled(double[] factors) {
    double[][] scaledGram = new double[gram.length][gram.length];
    double[] scaledSums = new double[gram.length];
    for (int j = 0; j < gram.length; j++) {
      Vectors.scale(rhs[j], (float) factors[j]);
      scaledSums[j] = codeSums[j] * factors[j];
      for (int l = 0; l < gram.length; l++) {
        scaledGram[j][l] = gram[j][l] * factors[j] * factors[l];
      }
    }
    return new Statistics(scaledGram, rhs, scaledSums, energy);
  }
}
