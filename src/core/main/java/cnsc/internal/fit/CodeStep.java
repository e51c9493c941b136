package cnsc.internal.fit;

import cnsc.internal.linalg.Workers;

/** The half of an iteration that reads the rows, wherever they are. */
interface CodeStep {
  /** Improves the codes for these atoms, and records the iteration's loss in the run. */
  Statistics improve(float[][] atoms, Run run);

  /** Hears that the atom step has rescaled the atoms, so that each one's codes must grow. */
  default void rescale(double[] factors, Workers workers) {}
}
