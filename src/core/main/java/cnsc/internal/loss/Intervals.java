package cnsc.internal.loss;

import cnsc.internal.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.util.MathArrays;

/**
 * Credible intervals of one row's amounts or shares. Given a set of atoms, each is about normal,
 * and 0 outside the set; the sets are mixed by their posterior.
 */
final class Intervals {
  /** The probability beyond each end of a 95% interval. */
  private static final double TAIL = 0.025;

  /** The normal distribution leaves that tail beyond so many deviations. */
  private static final double NORMAL_END = 1.96;

  /** So many halvings find a quantile to a millionth of its range. */
  private static final int BISECTIONS = 20;

  /** A normal distribution, times the probability of its set. */
  private record Part(double weight, double mean, double deviation) {}

  private final List<List<Part>> byAtom = new ArrayList<>();
  private final Supports supports;
  private final double[] perLength;
  private final boolean asShares;
  private final boolean signed;
  private final double[] widenings;

  /**
   * Mixes the sets.
   *
   * @param perLength for each atom, the amount that a length of 1 makes
   * @param asShares whether amounts are divided by their sum, whose variance follows by the delta
   *     method
   * @param seen the variances of the best set's code as its residuals show them, by atom; or none
   */
  Intervals(
      Supports supports,
      Likelihood row,
      double[] perLength,
      boolean asShares,
      boolean signed,
      double[] seen) {
    this.supports = supports;
    this.perLength = perLength;
    this.asShares = asShares;
    this.signed = signed;
    // An estimated noise makes the normal a Student's t, which is wider by this factor at the tail.
    double student =
        row.isCalibrated()
            ? 1
            : new TDistribution(null, Math.max(1, supports.freedom()))
                    .inverseCumulativeProbability(1 - TAIL)
                / NORMAL_END;
    widenings = MathArrays.scale(student, excess(seen));
    Arrays.stream(perLength).forEach(any -> byAtom.add(new ArrayList<>()));
    double[] odds =
        supports.best().stream()
            .mapToDouble(support -> Math.exp(supports.best().get(0).cost() - support.cost()))
            .toArray();
    double sum = Vectors.sum(odds);
    for (int s = 0; s < odds.length; s++) {
      Code code = supports.best().get(s).code();
      List<Part> parts = parts(code, odds[s] / sum);
      IntStream.range(0, parts.size()).forEach(p -> byAtom.get(code.atoms()[p]).add(parts.get(p)));
    }
  }

  /**
   * For each atom, how many times its deviation exceeds the one that the likelihood assumes. It
   * does where the noise is larger at the atom's own peaks.
   */
  private double[] excess(double[] seen) {
    double[] factors = Vectors.ones(perLength.length);
    if (seen.length > 0) {
      int[] atoms = supports.best().get(0).code().atoms();
      double[][] assumed = supports.covariance(atoms);
      for (int p = 0; p < atoms.length; p++) {
        factors[atoms[p]] = Math.sqrt(Math.max(1, seen[atoms[p]] / assumed[p][p]));
      }
    }
    return factors;
  }

  private List<Part> parts(Code code, double weight) {
    double[] amounts = code.times(perLength, 1).values();
    double[][] covariance = supports.covariance(code.atoms());
    double[] factors = Vectors.picked(perLength, code.atoms());
    double total = asShares ? Arrays.stream(amounts).map(Math::abs).sum() : 1;
    List<Part> parts = new ArrayList<>();
    for (int p = 0; p < factors.length; p++) {
      double[] gradient = MathArrays.scale(asShares ? -amounts[p] / total : 0, factors);
      gradient[p] += factors[p];
      double variance =
          IntStream.range(0, gradient.length)
              .mapToDouble(q -> gradient[q] * Vectors.dot(covariance[q], gradient))
              .sum();
      parts.add(
          new Part(
              weight,
              amounts[p] / total,
              widenings[code.atoms()[p]]
                  * Math.sqrt(Math.max(Double.MIN_NORMAL, variance))
                  / total));
    }
    return parts;
  }

  /** The lower ends and the upper ends, by atom. */
  double[][] ends() {
    double[][] ends = new double[2][perLength.length];
    for (int j = 0; j < perLength.length; j++) {
      ends[0][j] = quantile(byAtom.get(j), TAIL);
      ends[1][j] = quantile(byAtom.get(j), 1 - TAIL);
      // An atom that was left out may be there in any amount too small to be seen, however rare it
      // is.
      List<Part> beside = supports.best().isEmpty() ? List.of() : parts(supports.withAtom(j), 1);
      if (!beside.isEmpty()) {
        Part own = beside.get(beside.size() - 1);
        ends[0][j] = Math.min(ends[0][j], signed ? own.mean() - NORMAL_END * own.deviation() : 0);
        ends[1][j] = Math.max(ends[1][j], Math.max(0, own.mean()) + NORMAL_END * own.deviation());
      }
    }
    return ends;
  }

  private double quantile(List<Part> parts, double level) {
    double absent = 1 - parts.stream().mapToDouble(Part::weight).sum();
    double negative = signed ? below(parts, 0) : 0;
    if (level > negative && level <= below(parts, 0) + absent) {
      return 0;
    }
    // No quantile lies more than three deviations from every mean.
    double low =
        parts.stream().mapToDouble(part -> part.mean() - 3 * part.deviation()).min().orElse(0);
    double high =
        parts.stream().mapToDouble(part -> part.mean() + 3 * part.deviation()).max().orElse(0);
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (low + high) / 2;
      if (below(parts, middle) + (middle > 0 ? absent : 0) < level) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /**
   * The probability of the parts below a value, with the logistic form of the normal's distribution
   * function (Page, 1977), which is within 0.0002 of it.
   */
  private static double below(List<Part> parts, double value) {
    double sum = 0;
    for (Part part : parts) {
      double z = (value - part.mean()) / part.deviation();
      sum += part.weight() / (1 + Math.exp(-Math.sqrt(8 / Math.PI) * z * (1 + 0.044715 * z * z)));
    }
    return sum;
  }
}
