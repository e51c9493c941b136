package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Turns clues into probabilities: a conditional logit model, whose few weights all classes share.
 *
 * @param weights one for each of the {@link Evidence#CLUES}
 */
public record Calibration(double[] weights) {
  /** What the weights are without held-out rows, and the centre of their Gaussian prior. */
  private static final double[] USUAL = {3, 3, 1, 0.3, 3};

  private static final double PRECISION = 0.1;
  private static final int MOST_STEPS = 50;

  /** Newton's method ends when it expects less than this gain in log likelihood. */
  private static final double SETTLED = 1e-4;

  /** A row that the dictionaries did not see. */
  record Example(double[][] clues, int label, double weight) {}

  /** The most probable weights, by Newton's method. The examples' weights should be about 1. */
  static Calibration fit(List<Example> examples) {
    Calibration best = new Calibration(USUAL.clone());
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] gradient = MathArrays.scale(PRECISION, MathArrays.ebeSubtract(best.weights, USUAL));
      double[][] hessian =
          MatrixUtils.createRealIdentityMatrix(Evidence.CLUES).scalarMultiply(PRECISION).getData();
      for (Example example : examples) {
        best.addDerivatives(example, gradient, hessian);
      }
      double[] move =
          new LUDecomposition(MatrixUtils.createRealMatrix(hessian))
              .getSolver()
              .solve(new ArrayRealVector(gradient))
              .toArray();
      double before = best.cost(examples);
      Calibration next = best;
      for (double length = 1; next.cost(examples) >= before; length /= 2) {
        if (length * Vectors.dot(move, gradient) < SETTLED) {
          return best;
        }
        next =
            new Calibration(MathArrays.ebeSubtract(best.weights, MathArrays.scale(length, move)));
      }
      best = next;
    }
    return best;
  }

  /** A class without clues gets 0. */
  double[] probabilities(double[][] clues) {
    double[] odds = new double[clues.length];
    Arrays.setAll(
        odds,
        c -> clues[c].length == 0 ? Double.NEGATIVE_INFINITY : Vectors.dot(weights, clues[c]));
    double largest = odds[Vectors.largest(odds)];
    Arrays.setAll(odds, c -> StrictMath.exp(odds[c] - largest));
    return MathArrays.normalizeArray(odds, 1);
  }

  /** Minus the log of the posterior, up to a constant. */
  private double cost(List<Example> examples) {
    double cost = PRECISION / 2 * Math.pow(MathArrays.distance(weights, USUAL), 2);
    for (Example example : examples) {
      cost -=
          example.weight()
              * StrictMath.log(
                  Math.max(Double.MIN_NORMAL, probabilities(example.clues())[example.label()]));
    }
    return cost;
  }

  /**
   * The gradient is the clues' mean under the model less the true class's, and the Hessian their
   * covariance.
   */
  private void addDerivatives(Example example, double[] gradient, double[][] hessian) {
    double[][] clues = example.clues();
    double[] probabilities = probabilities(clues);
    double[] mean = new double[weights.length];
    for (int c = 0; c < clues.length; c++) {
      Vectors.addScaled(probabilities[c], clues[c], mean);
    }
    Vectors.addScaled(
        example.weight(), MathArrays.ebeSubtract(mean, clues[example.label()]), gradient);
    for (int c = 0; c < clues.length; c++) {
      double[] deviation = clues[c].length == 0 ? clues[c] : MathArrays.ebeSubtract(clues[c], mean);
      for (int f = 0; f < deviation.length; f++) {
        Vectors.addScaled(
            example.weight() * probabilities[c] * deviation[f], deviation, hessian[f]);
      }
    }
  }
}
