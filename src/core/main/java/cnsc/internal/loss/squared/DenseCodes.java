package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Randomness;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Codes with a value for every atom, which each iteration improves on what a surrogate shows of the
 * rows.
 */
final class DenseCodes implements Batch {
  private final Problem problem;
  private final Surrogate surrogate;

  /** By atom, as r × n. */
  private final float[][] codes;

  private float[][] previous = {};
  private int steps;

  /** Goes on from the earlier codes, if those are of the same rows. */
  DenseCodes(Problem problem, Surrogate surrogate, @Nullable DenseCodes earlier) {
    this.problem = problem;
    this.surrogate = surrogate;
    Block block = surrogate.block();
    if (earlier != null && earlier.surrogate.block() == block) {
      codes = earlier.codes;
      steps = earlier.steps;
      return;
    }
    codes = new float[problem.size()][block.size()];
    // A multiplicative rule cannot leave 0, so the papers' solvers start from equal codes.
    for (int i = 0; i < block.size() && problem.isPublished(); i++) {
      for (float[] code : codes) {
        code[i] = (float) (Math.sqrt(block.squaredLength(i)) / codes.length);
      }
    }
  }

  @Override
  public Statistics improveCodes() {
    Workers workers = problem.workers();
    Constraint constraint = problem.constraint();
    Surrogate.Normal forCodes = surrogate.forCodes(problem.atoms());
    Solvers.forCodes(problem, steps++)
        .improve(
            new Quadratic(
                forCodes.gram(), forCodes.rhs(), constraint.lambda(), constraint.signedCodes()),
            codes,
            workers);
    Surrogate.Normal forAtoms = surrogate.forAtoms(codes);
    double[][] atomGram =
        surrogate.keepsGram() ? forCodes.gram() : Products.gram(problem.atoms(), null, workers);
    return new SquaredStatistics(
            forAtoms.gram(), forAtoms.rhs(), sums(), surrogate.energy(), surrogate.estimates())
        .measured(problem, Vectors.toFloats(atomGram));
  }

  /** Σᵢ wᵢ|gᵢⱼ| for each atom, or zeros if there is no penalty to need them. */
  private double[] sums() {
    float[] weights = surrogate.block().weights();
    double[] sums = new double[codes.length];
    if (problem.constraint().lambda() > 0) {
      forEachAtom(
          j ->
              sums[j] =
                  problem.constraint().signedCodes()
                      ? Vectors.absoluteSum(codes[j], weights)
                      : Vectors.dot(codes[j], weights));
    }
    return sums;
  }

  @Override
  public void rescale(double[] factors) {
    forEachAtom(j -> Vectors.scale(codes[j], (float) factors[j]));
  }

  @Override
  public void extrapolate(float momentum, BitSet still) {
    previous = previous.length == 0 ? Vectors.copy(codes) : previous;
    forEachAtom(
        j -> {
          Vectors.extrapolate(codes[j], previous[j], still.get(j) ? 0 : momentum);
          Vectors.clip(codes[j], 0, problem.constraint().signedCodes() ? 0 : codes[j].length);
        });
  }

  /**
   * Data with fewer parts than atoms always leaves some unused, so the attempts thin out: they come
   * after 1, 2, 4, 8 … steps.
   */
  @Override
  public boolean hasUselessAtoms(Statistics statistics) {
    return Integer.bitCount(steps) == 1
        && !((SquaredStatistics) statistics).unused(problem.constraint()).isEmpty();
  }

  @Override
  public BitSet replaceAtoms(Statistics statistics, double worthwhile) {
    SplittableRandom random = Randomness.EXCHANGE.generator(problem.seed(), steps);
    return new Exchange(
            problem, surrogate.block(), codes, ((SquaredStatistics) statistics).grownGram())
        .make(new Candidates(problem, surrogate, codes, random), worthwhile);
  }

  @Override
  public float[][] codesByAtom() {
    return codes;
  }

  private void forEachAtom(IntConsumer task) {
    problem
        .workers()
        .run(codes.length, 8.0 * codes.length * codes[0].length, (j, scratch) -> task.accept(j));
  }
}
