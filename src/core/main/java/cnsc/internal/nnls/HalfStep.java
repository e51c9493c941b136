package cnsc.internal.nnls;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;

/** Improves codes or atoms. It never sees X, so every solver works with every sketch. */
public interface HalfStep {
  /** Lowers the problem's objective by changing {@code values} (r × m) in place. */
  void improve(Quadratic problem, float[][] values, Workers workers);

  /**
   * Improves atoms of unit length, and scales them back to it.
   *
   * <p>With free lengths the code penalty is Σⱼ cⱼ‖fⱼ‖, which cⱼ(‖fⱼ‖² + 1)/2 bounds from above and
   * touches at unit length. That is a ridge, under which the columns stay independent.
   *
   * @param codePenalties cⱼ = λ Σᵢ wᵢ|gᵢⱼ|
   * @return the factor by which each atom's codes must grow to make up for its scaling
   */
  default double[] improveAtoms(
      Quadratic problem, double[] codePenalties, float[][] atoms, Workers workers) {
    // The diagonal is raised in place, as a copy of a large Gram matrix costs as much as a sweep.
    double[][] gram = problem.gram();
    double[] diagonal = new double[atoms.length];
    for (int j = 0; j < atoms.length; j++) {
      diagonal[j] = gram[j][j];
      gram[j][j] += 0.5 * codePenalties[j];
    }
    improve(problem, atoms, workers);
    for (int j = 0; j < atoms.length; j++) {
      gram[j][j] = diagonal[j];
    }
    return Vectors.normaliseRows(atoms, workers);
  }
}
