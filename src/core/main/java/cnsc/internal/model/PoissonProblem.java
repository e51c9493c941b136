package cnsc.internal.model;

import static java.util.Objects.requireNonNull;

import cnsc.internal.data.Observations;
import cnsc.internal.math.Deviance;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.ObservedProblem.Solution;
import cnsc.internal.solve.Signs;
import cnsc.internal.solve.SmallProblem;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Encodes a row of counts: it minimises g·s − Σ x·log(g·F) over g ≥ 0, where s holds the atoms'
 * sums. A few EM steps from equal amounts suggest the support; then each Newton step is an NNLS
 * problem (Kim et al., 2020). The cost follows the row's nonzeros. For one thread.
 */
final class PoissonProblem {
  private static final int EM_STEPS = 6;
  private static final int MOST_STEPS = 200;

  /** After the EM steps, an atom stays if it holds this share of the row's least count. */
  private static final double KEPT = 0.1;

  /**
   * Optimal means that Σ x·f/y is within this share of s where g > 0, and no further above it
   * elsewhere.
   */
  private static final double SETTLED = 1e-6;

  /**
   * A step keeps this share of each mean, as the quadratic model does not see the logarithm's pole.
   */
  private static final double TRUST = 0.05;

  private final double[][] byColumn;
  private final double[] allSums;
  private final double[] background;
  private final Map<Integer, SmallProblem> problems = new HashMap<>();
  private int[] columns = {};
  private double[] counts = {};
  private double[] sums = {};

  /** Each atom on the row's nonzeros. */
  private double[][] tile = {{}};

  private double floor;
  private double deviance;
  private double backgroundDeviance;

  PoissonProblem(Encoder encoder) {
    byColumn = encoder.wideAtomsByColumn();
    allSums = encoder.atomSums();
    background = requireNonNull(encoder.dictionary.background());
  }

  /** That of the last row from its rebuild. */
  double deviance() {
    return deviance;
  }

  /** That of the last row from the attributes' usual shares of its total. */
  double backgroundDeviance() {
    return backgroundDeviance;
  }

  /** The gains are the atoms' counts. */
  Solution solve(Observations row) {
    int[] gaps = requireNonNull(row.gaps());
    columns = row.columns();
    counts = row.values();
    tile =
        tile[0].length < columns.length || tile.length < allSums.length
            ? new double[allSums.length][2 * columns.length]
            : tile;
    for (int t = 0; t < columns.length; t++) {
      double[] entries = byColumn[columns[t]];
      for (int j = 0; j < entries.length; j++) {
        tile[j][t] = entries[j];
      }
    }
    double total = Vectors.sum(counts);
    floor = Deviance.FLOOR * total / byColumn.length;
    double[] observedSums = allSums.clone();
    Vectors.subtractRows(
        byColumn, gaps, gaps.length, Vectors.ones(gaps.length), observedSums, observedSums.length);
    sums = observedSums.clone();
    Vectors.addScaled(Deviance.GAP_WEIGHT, MathArrays.ebeSubtract(allSums, observedSums), sums);
    double[] code = total > 0 ? descend(start(total)) : new double[sums.length];
    double[] means = means(code);
    double scale =
        total / Math.max(Deviance.FLOOR, 1 - Vectors.sum(Vectors.picked(background, gaps)));
    deviance = Vectors.dot(code, observedSums) - total;
    backgroundDeviance = 0;
    for (int t = 0; t < counts.length; t++) {
      deviance += counts[t] * Math.log(counts[t] / means[t]);
      backgroundDeviance +=
          counts[t] * Math.log(counts[t] / (scale * background[columns[t]] + floor));
    }
    return new Solution(
        MathArrays.natural(code.length), code, MathArrays.ebeMultiply(code, observedSums));
  }

  private double[] start(double total) {
    double[] code = new double[sums.length];
    Arrays.setAll(code, j -> total / code.length / sums[j]);
    double least = StatUtils.min(counts);
    for (int step = 0; step < EM_STEPS; step++) {
      double[] pulls = pulls(means(code));
      Arrays.setAll(code, j -> code[j] * pulls[j] / sums[j]);
    }
    Arrays.setAll(code, j -> code[j] * sums[j] > KEPT * least ? code[j] : 0);
    return code;
  }

  private double[] descend(double[] start) {
    double[] code = start;
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] now = code;
      double[] means = means(code);
      double[] pulls = pulls(means);
      int[] members =
          IntStream.range(0, code.length)
              .filter(j -> now[j] > 0 || pulls[j] > (1 + SETTLED) * sums[j])
              .toArray();
      if (Arrays.stream(members).allMatch(j -> Math.abs(pulls[j] - sums[j]) <= SETTLED * sums[j])) {
        break;
      }
      code = toward(code, means, newton(code, members, means));
      if (Arrays.equals(code, now)) {
        break;
      }
    }
    return code;
  }

  /** The minimiser of the quadratic model, whose Hessian is Σ x·fᵀf/y², on some atoms. */
  private double[] newton(double[] code, int[] members, double[] means) {
    SmallProblem problem =
        problems.computeIfAbsent(
            members.length, size -> new SmallProblem(new Signs(size, 0, false), 0));
    problems.keySet().removeIf(size -> size > Dictionary.LARGE && size != members.length);
    problem.clear();

    double[] targets = new double[counts.length];
    double[] curvatures = new double[counts.length];
    for (int t = 0; t < counts.length; t++) {

      targets[t] = 2 * means[t] - floor;
      curvatures[t] = counts[t] / means[t] / means[t];
    }
    problem.observe(
        Arrays.stream(members).mapToObj(j -> tile[j]).toArray(double[][]::new),
        targets,
        curvatures);
    double[] values = Vectors.picked(code, members);
    Vectors.addScaled(-1, Vectors.picked(sums, members), problem.rhs);
    problem.solve(values);
    double[] target = new double[code.length];
    for (int p = 0; p < members.length; p++) {
      target[members[p]] = values[p];
    }
    return target;
  }

  /** The longest step toward a target, by halves, that does not raise the objective. */
  private double[] toward(double[] code, double[] means, double[] target) {
    double[] change = MathArrays.ebeSubtract(means(target), means);
    double linear = Vectors.dot(MathArrays.ebeSubtract(target, code), sums);
    double length = 1;
    for (int t = 0; t < counts.length; t++) {
      length = change[t] < 0 ? Math.min(length, (1 - TRUST) * means[t] / -change[t]) : length;
    }
    for (; length > Deviance.FLOOR; length /= 2) {
      double rise = length * linear;
      for (int t = 0; t < counts.length; t++) {
        rise -= counts[t] * belowLog1p(length * change[t] / means[t]);
      }
      if (rise <= 0) {
        double[] next = MathArrays.scale(1 - length, code);
        Vectors.addScaled(length, target, next);
        return next;
      }
    }
    return code;
  }

  /** A tight lower bound on log(1 + u), without the cost of a logarithm. */
  private static double belowLog1p(double u) {
    return u >= 0 ? u / (1 + u / 2) : u * (1 + u / 2) / (1 + u);
  }

  /** y at the row's nonzeros. */
  private double[] means(double[] code) {
    int[] support = IntStream.range(0, code.length).filter(j -> code[j] > 0).toArray();
    double[] means = new double[counts.length];
    Arrays.fill(means, floor);
    Vectors.subtractRows(
        tile,
        support,
        support.length,
        MathArrays.scale(-1, Vectors.picked(code, support)),
        means,
        means.length);
    return means;
  }

  /** Σ x·f/y for each atom. */
  private double[] pulls(double[] means) {
    double[] ratios = new double[counts.length];
    for (int t = 0; t < ratios.length; t++) {
      ratios[t] = -counts[t] / means[t];
    }
    double[] pulls = new double[sums.length];
    Vectors.subtractRows(byColumn, columns, columns.length, ratios, pulls, pulls.length);
    return pulls;
  }
}
