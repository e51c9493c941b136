package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.nnls.Quadratic;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * The sufficient statistics of the squared error (Mairal et al., 2010): J = ‖X‖² − 2⟨C, F⟩ + ⟨A,
 * F·Fᵀ⟩ + λ Σ w|g|.
 */
final class SquaredStatistics extends Statistics {
  private static final long serialVersionUID = 1;

  /** A = GᵀWG. */
  final double[][] gram;

  /** C = GᵀWX. */
  final float[][] rhs;

  /** Σᵢ wᵢ|gᵢⱼ| for each atom. */
  final double[] codeSums;

  /** What each atom's codes grew by in the last step; the sums are of the codes before. */
  private double[] growth;

  /** The part of ‖X‖² that lies in filled gaps, and so does not count toward the size. */
  private double fills;

  SquaredStatistics(
      double[][] gram, float[][] rhs, double[] codeSums, double energy, boolean estimate) {
    super(0, energy, estimate);
    this.gram = gram;
    this.rhs = rhs;
    this.codeSums = codeSums;
    growth = Vectors.ones(gram.length);
  }

  /**
   * Gathers them from sparse codes, at s·(s + d) a row. Each task sums for its own atoms, in the
   * order of the rows.
   */
  static SquaredStatistics of(
      Block block, SparseVector[] codes, int r, boolean estimate, Workers workers) {
    SquaredStatistics sums =
        new SquaredStatistics(
            new double[r][r], new float[r][block.width()], new double[r], block.energy(), estimate);
    workers.run(
        new Ranges(r, Math.min(r, workers.threads())),
        16.0 * block.stored(),
        (from, to, scratch) -> {
          for (int i = 0; i < codes.length; i++) {
            sums.addCode(codes[i], block.weights()[i], from, to);
          }
          block.combineSparse(codes, from, to, sums.rhs, workers, scratch);
        });
    return sums;
  }

  /** Adds a row's terms to A and to the sums of the codes, for a range of the atoms. */
  private void addCode(SparseVector code, double weight, int from, int to) {
    int[] atoms = code.columns();
    for (int t = 0; t < atoms.length; t++) {
      if (atoms[t] >= from && atoms[t] < to) {
        double weighted = weight * code.values()[t];
        code.addTo(weighted, gram[atoms[t]]);
        codeSums[atoms[t]] += Math.abs(weighted);
      }
    }
  }

  /** Sets the error for the problem's atoms, given their Gram matrix. */
  SquaredStatistics measured(Problem problem, float[][] cosines) {
    double[] terms = new double[gram.length];
    problem
        .workers()
        .run(
            terms.length,
            8.0 * terms.length * (terms.length + rhs[0].length),
            (j, scratch) ->
                terms[j] =
                    growth[j]
                        * (overlap(j, cosines[j])
                            - 2 * Vectors.dot(rhs[j], problem.atoms()[j])
                            + problem.constraint().lambda() * codeSums[j]));
    error = size + fills + Vectors.sum(terms);
    return this;
  }

  /** Atom j's part of ⟨A, F·Fᵀ⟩, where a pair counts for the later of its atoms. */
  private double overlap(int j, float[] cosines) {
    double earlier = 0;
    for (int l = 0; l < j; l++) {
      earlier += gram[j][l] * growth[l] * cosines[l];
    }
    return 2 * earlier + gram[j][j] * growth[j] * cosines[j];
  }

  /** Says that C holds fills of gaps, with this sum of squares, and what the error is. */
  SquaredStatistics withFills(double squares, double rowsError) {
    fills = squares;
    error = rowsError;
    return this;
  }

  @Override
  protected double improvedError(Problem problem) {
    float[][] atoms = problem.atoms();
    float[][] cosines =
        Grams.single(atoms, Products.transposed(atoms, problem.workers()), problem.workers());
    return measured(problem, cosines).error;
  }

  @Override
  protected void addSums(Statistics statistics) {
    SquaredStatistics other = (SquaredStatistics) statistics;
    fills += other.fills;
    Vectors.addScaled(1, other.codeSums, codeSums);
    for (int j = 0; j < gram.length; j++) {
      Vectors.addScaled(1, other.gram[j], gram[j]);
      Vectors.addScaled(1, other.rhs[j], rhs[j]);
    }
  }

  @Override
  public double[] improveAtoms(Problem problem, int iteration) {
    Constraint constraint = problem.constraint();
    float[][] atoms = problem.atoms();
    int[] free = new int[atoms.length - constraint.fixed().cardinality()];
    Arrays.setAll(free, p -> constraint.fixed().nextClearBit(p == 0 ? 0 : free[p - 1] + 1));
    double[][] freeGram = new double[free.length][];
    float[][] freeRhs = new float[free.length][];
    float[][] moving = new float[free.length][];
    for (int p = 0; p < free.length; p++) {
      int j = free[p];
      freeGram[p] = free.length == atoms.length ? gram[j] : Vectors.picked(gram[j], free);
      freeRhs[p] = free.length == atoms.length ? rhs[j] : rhs[j].clone();
      moving[p] = atoms[j];
      // What the fixed atoms explain moves to the right-hand side.
      for (int l = constraint.fixed().nextSetBit(0);
          l >= 0;
          l = constraint.fixed().nextSetBit(l + 1)) {
        Vectors.addScaled((float) -gram[j][l], atoms[l], freeRhs[p]);
      }
    }
    double[] grown =
        free.length == 0
            ? new double[0]
            : problem
                .solvers()
                .forAtoms(iteration)
                .improveAtoms(
                    new Quadratic(freeGram, freeRhs, constraint.mu(), constraint.signedAtoms()),
                    MathArrays.scale(constraint.lambda(), Vectors.picked(codeSums, free)),
                    moving,
                    problem.workers());
    growth = Vectors.ones(atoms.length);
    for (int p = 0; p < free.length; p++) {
      growth[free[p]] = grown[p];
    }
    return growth;
  }
}
