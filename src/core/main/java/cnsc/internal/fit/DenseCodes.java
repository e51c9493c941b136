package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.nnls.HalfStep;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Codes with a value for every atom, which each iteration improves on what a surrogate shows of the
 * rows.
 */
final class DenseCodes implements HeldCodes {
  final Surrogate surrogate;

  /** By atom, as r × n. */
  final float[][] codes;

  private final Method method;
  private final Objective objective;
  private HalfStep solver;

  /** Goes on from the earlier codes, if those are of the same rows. */
  DenseCodes(
      Surrogate surrogate, @Nullable DenseCodes earlier, Method method, Objective objective) {
    this.surrogate = surrogate;
    this.method = method;
    this.objective = objective;
    if (earlier != null
        && earlier.surrogate.block() == surrogate.block()
        && earlier.solver == method.codes()) {
      codes = earlier.codes;
      solver = method.codes();
    } else {
      codes = Start.codes(objective.fixed().length, surrogate.block(), method);
      solver = method.firstCodes();
    }
  }

  @Override
  public Statistics improve(float[][] atoms, Run run) {
    Workers workers = run.workers;
    Surrogate.Normal normal = surrogate.forCodes(atoms);
    solver.improve(
        new Quadratic(normal.gram(), normal.rhs(), objective.lambda(), objective.signedCodes()),
        codes,
        workers);
    solver = method.codes();
    Statistics statistics = Statistics.of(surrogate, codes, objective, workers);
    double[][] atomGram =
        surrogate.keepsGram() ? normal.gram() : Products.gram(atoms, null, workers);
    run.record(
        new Iteration(statistics.loss(atoms, atomGram, objective, workers), surrogate.estimates()),
        atoms,
        codes);
    return statistics;
  }

  @Override
  public void rescale(double[] factors, Workers workers) {
    workers.run(
        codes.length,
        8.0 * codes.length * codes[0].length,
        (j, scratch) -> Vectors.scale(codes[j], (float) factors[j]));
  }

  @Override
  public Block block() {
    return surrogate.block();
  }

  @Override
  public SparseVector code(int row) {
    int[] atoms = new int[codes.length];
    float[] values = new float[codes.length];
    int count = 0;
    for (int j = 0; j < codes.length; j++) {
      atoms[count] = j;
      values[count] = codes[j][row];
      count += Vectors.oneIfNonzero(codes[j][row]);
    }
    return new SparseVector(Arrays.copyOf(atoms, count), Arrays.copyOf(values, count));
  }

  @Override
  public void drop(BitSet atoms) {
    for (int j = atoms.nextSetBit(0); j >= 0; j = atoms.nextSetBit(j + 1)) {
      Arrays.fill(codes[j], 0);
    }
  }

  @Override
  public float[][] byAtom() {
    return codes;
  }
}
