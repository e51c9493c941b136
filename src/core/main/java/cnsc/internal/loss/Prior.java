package cnsc.internal.loss;

import cnsc.internal.linalg.Cholesky;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Block;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.util.MathArrays;

/**
 * What the training rows have shown of codes, in the preparation's unit. A row with gaps adds σ²(g
 * − μ)Σ⁻¹(g − μ)ᵀ to its J, so that few observed values give a usual code.
 *
 * @param weight of all training rows
 * @param mean μ
 * @param covariance Σ; empty for most large dictionaries
 * @param usedSquares each atom's mean squared code, over the rows that use it
 * @param noise σ², the variance of an observed value about the rebuilt one
 * @param observed for each attribute, the share of the training rows that have it; none if all do
 */
public record Prior(
    double weight,
    double[] mean,
    double[][] covariance,
    double[] usedSquares,
    double noise,
    double[] observed)
    implements Serializable {
  /**
   * The share of the mean squared code that is added to each variance, which bounds Σ's condition.
   */
  private static final double SHRINKAGE = 1e-4;

  /** So many rows estimate the moments of a few dozen codes to some percent. */
  private static final int ROWS = 4000;

  /** The least σ², as a share of a value's mean square, so that an exact fit still has a prior. */
  private static final double LEAST_NOISE = 1e-9;

  /** A relative loss up to this is the rounding of single precision, and no noise. */
  private static final double ROUNDING = 2e-7;

  /** The least share of the values that counts as degrees of freedom of the residual. */
  private static final double LEAST_FREEDOM = 0.1;

  /**
   * Learns the moments from some rows' codes.
   *
   * @param weights theirs, in any unit
   */
  public static Prior of(
      List<SparseVector> codes, double[] weights, Dictionary dictionary, double noise) {
    int r = dictionary.size();
    double total = Vectors.sum(weights);
    double[] mean = new double[r];
    double[] squares = new double[r];
    double[] usage = new double[r];
    double[][] covariance = new double[dictionary.needsCovariance() ? r : 0][r];
    for (int i = 0; i < weights.length; i++) {
      SparseVector code = codes.get(i);
      double share = weights[i] / total;
      code.addTo(share, mean);
      for (int t = 0; t < code.values().length; t++) {
        int j = code.columns()[t];
        usage[j] += share;
        squares[j] += share * code.values()[t] * code.values()[t];
        if (covariance.length > 0) {
          code.addTo(share * code.values()[t], covariance[j]);
        }
      }
    }
    // A handful of rows show too little spread, so each variance gets a part of the mean square
    // that falls with their number.
    double widening = Vectors.sum(squares) / r / Math.pow(weights.length, 2);
    for (int j = 0; j < covariance.length; j++) {
      Vectors.addScaled(-mean[j], mean, covariance[j]);
      covariance[j][j] += widening;
    }
    Arrays.setAll(squares, j -> usage[j] > 0 ? squares[j] / usage[j] : 0);
    return new Prior(total, mean, covariance, squares, noise, new double[0]);
  }

  /**
   * Learns from exact codes. σ² is the squared error over its degrees of freedom: a row's values,
   * less its code's.
   */
  public static Prior learn(Dictionary dictionary, Block block, CodedRows coded) {
    Block sample = block.sample(Dictionary.isLarge(dictionary.size()) ? block.size() : ROWS, 0);
    List<SparseVector> codes = new ArrayList<>();
    // Codes on selected atoms are refitted without the penalty.
    double lambda = dictionary.inclusion().length > 0 ? 0 : dictionary.constraint().lambda();
    double penalty = 0;
    for (int i = 0; i < sample.size(); i++) {
      Code code = coded.codes()[sample == block ? i : sample.placeInWhole(i)];
      codes.add(
          sample.weights()[i] > 0
              ? code.rounded(dictionary.preparation().unit())
              : SparseVector.EMPTY);
      penalty += sample.weights()[i] * lambda * Vectors.absoluteSum(codes.get(i).values(), null);
    }
    double squaredLength = block.energy() / block.totalWeight();
    double error =
        (coded.totals().loss() - ROUNDING) * squaredLength - penalty / sample.totalWeight();
    return of(
        codes,
        Vectors.toDoubles(sample.weights()),
        dictionary,
        noise(error, squaredLength, block.width(), coded.totals().density() * dictionary.size()));
  }

  /**
   * Estimates σ² from the squared error and the squared length of so many values, to which so many
   * unknowns were fitted.
   */
  public static double noise(double error, double squaredLength, double values, double fitted) {
    return Math.max(
        LEAST_NOISE * squaredLength / values,
        error / Math.max(LEAST_FREEDOM * values, values - fitted));
  }

  /** With what is known of the training rows as a whole. */
  public Prior about(double allWeight, double[] shares) {
    return new Prior(allWeight, mean, covariance, usedSquares, noise, shares);
  }

  /** With more covariance, such as that of each code about its estimate. */
  public Prior widened(double[][] more) {
    double[][] sum = new double[covariance.length][];
    Arrays.setAll(sum, j -> MathArrays.ebeAdd(covariance[j], more[j]));
    return new Prior(weight, mean, sum, usedSquares, noise, observed);
  }

  /** E[gᵀg]. Without a covariance, codes are taken as independent. */
  public double[][] secondMoments(double[] usage) {
    double[][] moments = new double[mean.length][];
    for (int j = 0; j < mean.length; j++) {
      moments[j] = MathArrays.scale(mean[j], mean);
      if (covariance.length > 0) {
        Vectors.addScaled(1, covariance[j], moments[j]);
      } else {
        moments[j][j] = Math.max(moments[j][j], usage[j] * usedSquares[j]);
      }
    }
    return moments;
  }

  /** That of the codes g·M, given M's rows. */
  public Prior mapped(SparseVector[] mapping) {
    double[] moved = new double[mean.length];
    for (int j = 0; j < mean.length; j++) {
      mapping[j].addTo(mean[j], moved);
    }
    return new Prior(
        weight,
        moved,
        covariance.length == 0 ? covariance : mapped(covariance, mapping),
        usedSquares,
        noise,
        observed);
  }

  /** Mᵀ·S·M for a symmetric S. */
  public static double[][] mapped(double[][] moments, SparseVector[] mapping) {
    int r = mapping.length;
    double[][] result = new double[r][r];
    for (int j = 0; j < r; j++) {
      double[] row = new double[r];
      for (int l = 0; l < r; l++) {
        mapping[l].addTo(moments[j][l], row);
      }
      for (int t = 0; t < mapping[j].columns().length; t++) {
        Vectors.addScaled(mapping[j].values()[t], row, result[mapping[j].columns()[t]]);
      }
    }
    return result;
  }

  /** That of these rows and some others together. */
  public Prior plus(Prior other) {
    double share = other.weight / (weight + other.weight);
    double[] gap = MathArrays.ebeSubtract(other.mean, mean);
    double[][] joint = new double[covariance.length][];
    for (int j = 0; j < joint.length; j++) {
      joint[j] = Vectors.between(covariance[j], other.covariance[j], share);
      Vectors.addScaled(share * (1 - share) * gap[j], gap, joint[j]);
    }
    return new Prior(
        weight + other.weight,
        Vectors.between(mean, other.mean, share),
        joint,
        Vectors.between(usedSquares, other.usedSquares, share),
        (1 - share) * noise + share * other.noise,
        IntStream.range(0, Math.max(observed.length, other.observed.length))
            .mapToDouble(a -> (1 - share) * observedShare(a) + share * other.observedShare(a))
            .toArray());
  }

  /** With atom {@code order[j]} in place j. */
  Prior reordered(int[] order) {
    double[][] moved = new double[covariance.length == 0 ? 0 : order.length][];
    Arrays.setAll(moved, j -> Vectors.picked(covariance[order[j]], order));
    return new Prior(
        weight,
        Vectors.picked(mean, order),
        moved,
        Vectors.picked(usedSquares, order),
        noise,
        observed);
  }

  /** The prior of several dictionaries in a row, which gives each its own when it is picked out. */
  public static Prior joined(List<Prior> parts) {
    double[] mean =
        MathArrays.concatenate(parts.stream().map(Prior::mean).toArray(double[][]::new));
    double[][] covariance =
        new double[parts.stream().allMatch(Prior::hasCovariance) ? mean.length : 0][mean.length];
    double weight = parts.stream().mapToDouble(Prior::weight).sum();
    int first = 0;
    for (Prior part : parts) {
      for (int j = 0; j < part.mean.length && covariance.length > 0; j++) {
        System.arraycopy(part.covariance[j], 0, covariance[first + j], first, part.mean.length);
      }
      first += part.mean.length;
    }
    return new Prior(
        weight,
        mean,
        covariance,
        MathArrays.concatenate(parts.stream().map(Prior::usedSquares).toArray(double[][]::new)),
        parts.stream().mapToDouble(part -> part.noise * (part.weight / weight)).sum(),
        parts.get(0).observed);
  }

  public boolean hasCovariance() {
    return covariance.length > 0;
  }

  /** What the prior pulls a code toward: μ, or for a large dictionary 0. */
  public double[] centre() {
    return covariance.length == 0 ? new double[mean.length] : mean;
  }

  /** σ²Σ⁻¹, or for a large dictionary its {@link #ridges}. */
  public double[][] precision() {
    if (covariance.length == 0) {
      return new DiagonalMatrix(ridges()).getData();
    }
    double floor = floor();
    double[][] raised = new double[mean.length][];
    for (int j = 0; j < raised.length; j++) {
      raised[j] = covariance[j].clone();
      raised[j][j] += floor;
    }
    double[][] precision = Cholesky.inverse(raised);
    Arrays.stream(precision).forEach(row -> MathArrays.scaleInPlace(noise, row));
    return precision;
  }

  /**
   * The prior of a large dictionary, as a ridge on each code. Most of its codes are 0, which a
   * Gaussian does not describe, so the variance is that of the others and μ is 0.
   */
  public double[] ridges() {
    double floor = floor();
    return Arrays.stream(usedSquares).map(square -> noise / (square + floor)).toArray();
  }

  private double floor() {
    double typical = Vectors.sum(usedSquares) / usedSquares.length;
    return typical > 0 ? SHRINKAGE * typical : 1;
  }

  /** The share of the training rows that have an attribute. */
  public double observedShare(int attribute) {
    return observed.length == 0 ? 1 : observed[attribute];
  }
}
