package cnsc.internal.fit;

import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import cnsc.internal.sketch.Sketch;

/**
 * All that the atom step needs to know of the rows and their codes.
 *
 * @param gram A = GᵀWG
 * @param rhs C = GᵀWX
 * @param codeSums Σᵢ wᵢ|gᵢⱼ| for each atom
 * @param energy ‖X‖²
 */
record Moments(double[][] gram, float[][] rhs, double[] codeSums, double energy) {
  static Moments of(Sketch sketch, float[][] codes, Objective objective, Workers workers) {
    Sketch.Normal normal = sketch.forAtoms(codes);
    float[] weights = sketch.block().weights();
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
    return new Moments(normal.gram(), normal.rhs(), sums, sketch.energy());
  }

  /** J / ‖X‖² for these codes and some atoms, whose Gram matrix is given. */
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

  /** The same moments after each atom's codes have grown by its factor. C is changed in place. */
  Moments scaled(double[] factors) {
    double[][] scaledGram = new double[gram.length][gram.length];
    double[] scaledSums = new double[gram.length];
    for (int j = 0; j < gram.length; j++) {
      Vectors.scale(rhs[j], (float) factors[j]);
      scaledSums[j] = codeSums[j] * factors[j];
      for (int l = 0; l < gram.length; l++) {
        scaledGram[j][l] = gram[j][l] * factors[j] * factors[l];
      }
    }
    return new Moments(scaledGram, rhs, scaledSums, energy);
  }
}
