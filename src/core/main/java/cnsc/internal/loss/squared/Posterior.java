package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import java.io.Serializable;
import org.apache.commons.math3.util.MathArrays;

/**
 * Sums over the posteriors of many vectors: the codes, or the atoms' columns. One with the Gram
 * matrix H and the prior's precision P has the covariance σ²(H + P)⁻¹.
 */
final class Posterior implements Serializable {
  private static final long serialVersionUID = 1;

  /** About so many vectors have their covariance worked out, and stand for the others. */
  private static final int PROBES = 256;

  private final double[][] byVector;
  private final double[][] byValue;
  private double vectors;
  private double values;
  private double fitted;

  /** Σ w·(v − μ)·P·(v − μ)ᵀ. */
  private double penalty;

  /** Σ w·ln det(I + P⁻¹H). */
  private double information;

  Posterior(int r) {
    byVector = new double[r][r];
    byValue = new double[r][r];
  }

  /**
   * Cuts so many vectors into parts for threads. The number of parts is bounded, as each has sums
   * of its own.
   */
  static Ranges parts(int count) {
    return Ranges.ofAtMost(256, count).limit(16);
  }

  /** The number of vectors, of so many, that the one at this index stands for; mostly 0. */
  static int probes(int index, int count) {
    int stride = count / PROBES + 1;
    return index % stride == 0 ? stride : 0;
  }

  /**
   * Adds a vector that was fitted to so many values, given (H + P)⁻¹ and P. Its degrees of freedom
   * are tr(H·(H + P)⁻¹).
   */
  void add(double weight, double observed, double[][] inverse, double[][] precision) {
    addCertain(weight, observed, inverse.length - Vectors.dot(inverse, precision));
    for (int j = 0; j < inverse.length; j++) {
      Vectors.addScaled(weight, inverse[j], byVector[j]);
      Vectors.addScaled(weight * observed, inverse[j], byValue[j]);
    }
  }

  /** Adds a vector without covariance, with so many degrees of freedom. */
  void addCertain(double weight, double observed, double freedom) {
    vectors += weight;
    values += weight * observed;
    fitted += weight * freedom;
  }

  /** Adds what a vector costs under a prior of this mean and precision. */
  void addPenalty(double weight, double[] vector, double[] mean, double[][] precision) {
    double[] offset = MathArrays.ebeSubtract(vector, mean);
    for (int j = 0; j < offset.length; j++) {
      penalty += weight * offset[j] * Vectors.dot(precision[j], offset);
    }
  }

  /** Adds a vector's ln det(I + P⁻¹H), which is twice what its values tell of it, in nats. */
  void addInformation(double weight, double logDeterminant) {
    information += weight * logDeterminant;
  }

  /**
   * The loss that learning the priors of these codes and of the columns lowers, given the error of
   * N values. The error alone rises as the priors tighten. With the vectors integrated out and σ²
   * at its best, −2 ln(likelihood) is N·ln(error + penalty) + information, up to a constant; this
   * is its exponential per value.
   */
  double marginalLoss(double error, double count, Posterior columns) {
    return (error + penalty + columns.penalty)
        * Math.exp((information + columns.information) / count);
  }

  /** Adds the sums of some parts. */
  Posterior addAll(Posterior[] parts) {
    for (Posterior part : parts) {
      vectors += part.vectors;
      values += part.values;
      fitted += part.fitted;
      penalty += part.penalty;
      information += part.information;
      for (int j = 0; j < byVector.length; j++) {
        Vectors.addScaled(1, part.byVector[j], byVector[j]);
        Vectors.addScaled(1, part.byValue[j], byValue[j]);
      }
    }
    return this;
  }

  /** The weighted degrees of freedom of all vectors. */
  double fitted() {
    return fitted;
  }

  /** The mean covariance of a vector, given σ². */
  double[][] meanCovariance(double noise) {
    return Vectors.times(vectors > 0 ? noise / vectors : 0, byVector);
  }

  /** The mean covariance of the vector behind an observed value, given σ². */
  double[][] covarianceByValue(double noise) {
    return Vectors.times(values > 0 ? noise / values : 0, byValue);
  }
}
