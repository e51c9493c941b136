package cnsc.internal.solve;

import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;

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
    double[] ridge = new double[atoms.length];
    Vectors.addScaled(0.5, codePenalties, ridge);
    improve(problem.plusRidge(ridge), atoms, workers);
    return Vectors.normaliseRows(atoms, workers);
  }
}
