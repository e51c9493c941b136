package cnsc.internal.nnls;

import cnsc.internal.linalg.Workers;

/** The steps of Wang and Li's Algorithm 1: LARS for the codes, Eq. 4 or Eq. 7 for the atoms. */
public record SparseCoding(Multiplicative atomRule) implements HalfStep {
  @Override
  public void improve(Quadratic problem, float[][] codes, Workers workers) {
    new ColumnByColumn(Lars::new).improve(problem, codes, workers);
  }

  @Override
  public double[] improveAtoms(
      Quadratic problem, double[] codePenalties, float[][] atoms, Workers workers) {
    return atomRule.improveOnSphere(problem, atoms, workers);
  }
}
