package cnsc.internal.fit;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Transposed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;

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

  /**
   * From sparse codes, at s·(s + d) a row. Each task sums for its own atoms, in the order of the
   * rows.
   */
  static Statistics of(Block block, SparseVector[] codes, int r, Workers workers) {
    double[][] gram = new double[r][];
    float[][] rhs = new float[r][];
    double[] sums = new double[r];
    workers.run(
        new Ranges(r, Math.min(r, workers.threads())),
        16.0 * block.stored(),
        (from, to, scratch) -> {
          for (int j = from; j < to; j++) {
            gram[j] = new double[r];
            rhs[j] = new float[block.width()];
          }
          float[] factors = new float[r];
          int[] own = new int[r];
          for (int i = 0; i < codes.length; i++) {
            workers.stopIfCallerInterrupted();
            int[] atoms = codes[i].columns();
            float[] values = codes[i].values();
            int count = 0;
            for (int t = 0; t < atoms.length; t++) {
              if (atoms[t] >= from && atoms[t] < to) {
                double weighted = (double) block.weights()[i] * values[t];
                codes[i].addTo(weighted, gram[atoms[t]]);
                sums[atoms[t]] += Math.abs(weighted);
                own[count] = atoms[t];
                factors[count++] = (float) weighted;
              }
            }
            block.scatterRow(i, factors, own, count, rhs, scratch);
          }
        });
    return new Statistics(gram, rhs, sums, block.energy());
  }

  /** J / ‖X‖² for these codes and some atoms. */
  double loss(float[][] atoms, Objective objective, Workers workers) {
    if (Dictionary.isLarge(atoms.length)) {
      return loss(
          atoms,
          Grams.single(atoms, new Transposed(atoms, 0, workers).all(), workers),
          objective,
          workers);
    }
    return loss(atoms, Products.gram(atoms, null, workers), objective, workers);
  }

  /** The same, given the atoms' Gram matrix. */
  double loss(float[][] atoms, double[][] atomGram, Objective objective, Workers workers) {
    return loss(atoms, Vectors.dot(gram, atomGram), objective, workers);
  }

  /** The same, given it in single precision. */
  double loss(float[][] atoms, float[][] atomGram, Objective objective, Workers workers) {
    double[] sums = new double[gram.length];
    workers.run(
        sums.length,
        8.0 * sums.length * sums.length,
        (j, scratch) -> {
          double sum = 0;
          for (int l = 0; l < j; l++) {
            sum += gram[j][l] * atomGram[j][l];
          }
          sums[j] = 2 * sum + gram[j][j] * atomGram[j][j];
        });
    return loss(atoms, Vectors.sum(sums), objective, workers);
  }

  /** J = ‖X‖² − 2⟨C, F⟩ + ‖G·F‖² + the penalties, given the third term. */
  private double loss(float[][] atoms, double squaredMix, Objective objective, Workers workers) {
    double[] matches = new double[atoms.length];
    workers.run(
        atoms.length,
        8.0 * atoms.length * atoms[0].length,
        (j, scratch) -> matches[j] = Vectors.dot(rhs[j], atoms[j]));
    double penalties = objective.lambda() * Vectors.sum(codeSums) + objective.atomPenalty(atoms);
    return Math.max(0, 1 + (squaredMix - 2 * Vectors.sum(matches) + penalties) / energy);
  }

  /** Changes them in place, to what they are after each atom's codes have grown by its factor. */
  Statistics rescale(double[] factors) {
    for (int j = 0; j < gram.length; j++) {
      Vectors.scale(rhs[j], (float) factors[j]);
      codeSums[j] *= factors[j];
      for (int l = 0; l < gram.length; l++) {
        gram[j][l] *= factors[j] * factors[l];
      }
    }
    return this;
  }
}
