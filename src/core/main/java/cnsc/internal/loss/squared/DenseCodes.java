package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.prepare.Block;
import cnsc.internal.sketch.Surrogate;
import cnsc.internal.sketch.Uncompressed;
import java.util.function.IntConsumer;

/** Codes with a value for every atom, which are improved on what a surrogate shows of the rows. */
public final class DenseCodes implements Batch {
  private final Problem problem;
  private final Surrogate surrogate;

  /** By atom, as r × n. */
  private final float[][] codes;

  private final float[][] codeRhs;
  private final float[][] atomRhs;
  private float[][] previous = {};
  private int steps;

  public DenseCodes(Problem problem, Surrogate surrogate) {
    this.problem = problem;
    this.surrogate = surrogate;
    Block block = problem.block();
    codes = problem.start().codesByAtom(block.size());
    codeRhs = new float[codes.length][block.size()];
    // Clearing these arrays can take a second.
    Workers.stopIfInterrupted();
    atomRhs = new float[codes.length][block.width()];
    if (problem.start().codes().length != block.size() && !problem.solvers().areAccelerated()) {
      // A multiplicative rule cannot leave 0, so the papers' solvers start from equal codes.
      for (float[] code : codes) {
        for (int i = 0; i < code.length; i++) {
          code[i] = (float) (Math.sqrt(block.squaredLength(i)) / codes.length);
        }
      }
    }
  }

  @Override
  public Statistics improveCodes() {
    return improved();
  }

  SquaredStatistics improved() {
    Workers workers = problem.workers();
    Constraint constraint = problem.constraint();
    double[][] gram = surrogate.forCodes(problem.atoms(), codeRhs, workers);
    problem
        .solvers()
        .forCodes(steps++)
        .improve(
            new Quadratic(gram, codeRhs, constraint.lambda(), constraint.signedCodes()),
            codes,
            workers);
    double[][] cosines =
        surrogate.keepsGram() ? gram : Products.gram(problem.atoms(), null, workers);
    return statistics().measured(problem, Vectors.toFloats(cosines));
  }

  /** Fits a problem's atoms to its codes as they are. */
  public static void fitAtoms(Problem problem) {
    new DenseCodes(problem, new Uncompressed(problem.block()))
        .statistics()
        .improveAtoms(problem, 0);
  }

  private SquaredStatistics statistics() {
    double[][] gram = surrogate.forAtoms(codes, atomRhs, problem.workers());
    return new SquaredStatistics(gram, atomRhs, sums(), surrogate.energy(), surrogate.estimates());
  }

  /** Σᵢ wᵢ|gᵢⱼ| for each atom, or zeros if there is no penalty to need them. */
  private double[] sums() {
    float[] weights = problem.block().weights();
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
  public void follow(double[] growth, float momentum) {
    forEachAtom(j -> Vectors.scale(codes[j], (float) growth[j]));
    if (previous.length == 0) {
      // A descent that never extrapolates is spared the copy.
      previous = momentum > 0 ? Vectors.copy(codes) : previous;
      return;
    }
    Constraint constraint = problem.constraint();
    forEachAtom(
        j -> {
          Vectors.extrapolate(codes[j], previous[j], constraint.fixed().get(j) ? 0 : momentum);
          Vectors.clip(codes[j], 0, constraint.signedCodes() ? 0 : codes[j].length);
        });
  }

  @Override
  public Factors factors() {
    SparseVector[] byRow = new SparseVector[problem.block().size()];
    problem
        .workers()
        .run(
            Ranges.ofAtMost(Products.TILE, byRow.length),
            16.0 * codes.length * byRow.length,
            (from, to, scratch) -> {
              float[][] tile = new float[to - from][codes.length];
              Vectors.transpose(codes, from, tile.length, tile, 0);
              for (int i = from; i < to; i++) {
                byRow[i] = SparseVector.of(tile[i - from]);
              }
            });
    return new Factors(problem.dictionary(), byRow);
  }

  private void forEachAtom(IntConsumer task) {
    problem
        .workers()
        .run(codes.length, 8.0 * codes.length * codes[0].length, (j, scratch) -> task.accept(j));
  }
}
