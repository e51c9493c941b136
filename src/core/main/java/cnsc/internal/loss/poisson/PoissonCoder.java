package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.GramRows;
import cnsc.internal.loss.Likelihood;
import cnsc.internal.loss.WeightedGram;
import cnsc.internal.nnls.SmallProblem;
import cnsc.internal.prepare.CountStep;
import cnsc.internal.prepare.Mask;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Encodes a row of counts: it minimises g·s − Σ x·log(g·F) over g ≥ 0, where s holds the atoms'
 * sums. A few EM steps from equal amounts suggest the support; then each Newton step is an NNLS
 * problem (Kim et al., 2020). The cost follows the row's nonzeros. For one thread.
 */
final class PoissonCoder implements RowCoder {
  private static final int EM_STEPS = 6;
  private static final int MOST_STEPS = 200;

  /**
   * A Newton step costs the square of its atoms. So the first takes at most so many, and each later
   * one up to half as many again.
   */
  private static final int MOST_AT_START = 32;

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

  /**
   * With the gradient within this share of optimal, a Hessian is used again for a few steps. Each
   * costs a third of a step with a new one, and the line search keeps it safe.
   */
  private static final double NEAR = 0.5;

  private static final int MOST_REUSES = 3;

  private final double[][] byColumn;
  private final WeightedGram grams;
  private final double[] allSums;
  private final PoissonLoss loss;
  private final Preparation preparation;

  /** Whether a row may have some fractional or negative values, and still be one of counts. */
  private final boolean judgesByBulk;

  private final SmallProblem.BySize problems = new SmallProblem.BySize(false, 0);
  private final Row row = new Row();
  private int[] allowed = {};
  private int[] columns = {};
  private double[] counts = {};
  private double[] sums = {};

  /** Each atom on the row's nonzeros. */
  private double[][] tile = {};

  /** Buffers with an entry for each nonzero. The means are y at the current code. */
  private double[] means = {};

  private double[] ratios = {};
  private double[] curvatures = {};
  private double[] changes = {};

  private double floor;

  PoissonCoder(AtomViews atoms, PoissonLoss loss) {
    this.loss = loss;
    preparation = atoms.dictionary().preparation();
    judgesByBulk = atoms.dictionary().noise() != null;
    byColumn = atoms.wideByColumn();
    grams = new WeightedGram(atoms);
    allSums =
        Arrays.stream(atoms.dictionary().atoms())
            .mapToDouble(atom -> Vectors.absoluteSum(atom, null))
            .toArray();
  }

  /** Reads a row, and throws if a value is no count. */
  static void readCounts(Table table, int index, Row row) {
    table.read(index, row);
    row.requireFinite(table, index);
    for (int t = 0; t < row.count(); t++) {
      if (row.value(t) < 0) {
        throw Refusal.format(
            "The value in %s is negative (%s), so it is not a count: correct it, or fit with %s"
                + " squared.",
            table.describeCell(index, row.column(t)), row.value(t), Setting.LOSS);
      }
    }
  }

  /** The gains are the atoms' counts. */
  @Override
  public Solution solve(Table table, int index) {
    return refit(table, index, MathArrays.natural(allSums.length));
  }

  /**
   * Pearson's form: each count has the variance of its mean under the given code. Multiples of a
   * step have Poisson's noise in that unit, and other values that times an unknown factor.
   */
  @Override
  public Likelihood likelihood(Table table, int index, Code around) {
    Mask mask = prepare(table, index);
    double[] values = row.toArray(byColumn.length);
    double[] code = around.toArray(allSums.length);
    int[] observed = mask.observedColumns(values.length);
    double[] seen = Vectors.picked(values, observed);
    double step = step(MathArrays.scale(preparation.unit(), seen));
    double unit = step > 0 ? preparation.unit() / step : preparation.unit();
    double least = CountStep.LEAST_MEAN * (step > 0 ? 1 / unit : StatUtils.mean(seen));
    double[] expected =
        Arrays.stream(observed).mapToDouble(c -> Vectors.dot(code, byColumn[c]) + least).toArray();
    double[] weights = Arrays.stream(expected).map(mean -> unit / mean).toArray();

    double[] rhs = new double[code.length];
    double[] negated = MathArrays.scale(-1, MathArrays.ebeMultiply(seen, weights));
    Vectors.subtractRows(byColumn, observed, observed.length, negated, rhs, rhs.length);
    return new Likelihood(
        GramRows.weighted(byColumn, observed, weights),
        rhs,
        around.withoutZeros().atoms(),
        Vectors.dot(MathArrays.ebeMultiply(seen, seen), weights),
        observed.length,
        row.length(),
        2 * unit,
        step > 0);
  }

  /** What one count adds to these values, or 0 if they do not show it. */
  private double step(double[] values) {
    if (judgesByBulk) {
      return CountStep.of(values);
    }
    return Arrays.stream(values).allMatch(value -> value == Math.rint(value)) ? 1 : 0;
  }

  private Mask prepare(Table table, int index) {
    readCounts(judgesByBulk ? CountStep.withoutFewNegatives(table) : table, index, row);
    preparation.apply(row);
    return Mask.takeFrom(row, preparation);
  }

  @Override
  public Solution refit(Table table, int index, int[] atoms) {
    allowed = atoms;
    Mask mask = prepare(table, index);
    row.dropZeros();
    int[] nonzeros = IntStream.range(0, row.count()).filter(t -> row.value(t) > 0).toArray();
    columns = Arrays.stream(nonzeros).map(row::column).toArray();
    counts = Vectors.picked(row.values(), nonzeros);
    makeRoom();
    for (int t = 0; t < columns.length; t++) {
      double[] entries = byColumn[columns[t]];
      for (int j : allowed) {
        tile[j][t] = entries[j];
      }
    }
    double total = Vectors.sum(counts);
    floor = Deviance.FLOOR * total / byColumn.length;
    double[] observedSums = mask.listsGaps() ? allSums.clone() : new double[allSums.length];
    for (int c : mask.columns()) {
      Vectors.addScaled(mask.sign(), byColumn[c], observedSums);
    }
    sums = observedSums.clone();
    Vectors.addScaled(loss.gapWeight(), MathArrays.ebeSubtract(allSums, observedSums), sums);
    Arrays.setAll(sums, j -> Math.max(sums[j], Deviance.LEAST_VISIBLE * allSums[j]));
    double[] code = total > 0 ? descend(start(total)) : new double[sums.length];
    rebuild(code, means);
    double deviance = Vectors.dot(code, observedSums) - total;
    for (int t = 0; t < counts.length; t++) {
      deviance += counts[t] * Math.log(counts[t] / means[t]);
    }
    return new Solution(
        new Code(MathArrays.natural(code.length), code),
        MathArrays.ebeMultiply(code, observedSums),
        Deviance.fromBackground(row, mask, loss.background()),
        deviance);
  }

  private void makeRoom() {
    if (means.length < counts.length) {
      int room = 2 * counts.length;
      tile = new double[allSums.length][room];
      means = new double[room];
      ratios = new double[room];
      curvatures = new double[room];
      changes = new double[room];
    }
  }

  private double[] start(double total) {
    double[] code = new double[sums.length];
    Arrays.stream(allowed).forEach(j -> code[j] = total / allowed.length / sums[j]);
    double least = StatUtils.min(counts);
    for (int step = 0; step < EM_STEPS; step++) {
      rebuild(code, means);
      double[] scores = scores();
      Arrays.setAll(code, j -> code[j] * scores[j] / sums[j]);
    }
    double[] start = new double[code.length];
    for (int j : Naming.strongest(MathArrays.ebeMultiply(code, sums), MOST_AT_START)) {
      start[j] = code[j] * sums[j] > KEPT * least ? code[j] : 0;
    }
    double kept = Vectors.dot(start, sums);
    return kept > 0 ? MathArrays.scale(total / kept, start) : start;
  }

  private double[] descend(double[] start) {
    double[] code = start;
    int[] members = {};
    int reuses = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      rebuild(code, means);
      double[] scores = scores();
      double[] excess = new double[code.length];
      BitSet next = new BitSet();
      double worst = 0;
      for (int j : allowed) {
        double off = scores[j] / sums[j] - 1;
        next.set(j, code[j] > 0);
        excess[j] = code[j] == 0 && off > SETTLED ? off : 0;
        worst = Math.max(worst, code[j] > 0 ? Math.abs(off) : off);
      }
      if (worst <= SETTLED) {
        break;
      }
      Arrays.stream(Naming.strongest(excess, Math.max(MOST_AT_START, next.cardinality()) / 2))
          .forEach(next::set);
      int[] last = members;
      boolean within = next.stream().allMatch(j -> Arrays.binarySearch(last, j) >= 0);
      if (!within || worst > NEAR || reuses == MOST_REUSES) {
        members = next.stream().toArray();
        setHessian(members);
        reuses = 0;
      } else {
        reuses++;
      }
      double[] moved = toward(code, newton(code, members, scores));
      if (Arrays.equals(code, moved)) {
        break;
      }
      code = moved;
    }
    return code;
  }

  /** Σ x·fᵀf/y², on some atoms. */
  private void setHessian(int[] members) {
    for (int t = 0; t < counts.length; t++) {
      curvatures[t] = ratios[t] * ratios[t] / counts[t];
    }
    grams.sum(columns, curvatures, counts.length, members, problems.get(members.length).gram);
  }

  /** The minimiser of the quadratic model with the last Hessian. */
  private double[] newton(double[] code, int[] members, double[] scores) {
    SmallProblem problem = problems.get(members.length);
    double[] values = Vectors.picked(code, members);
    problem.expandAround(values, p -> scores[members[p]] - sums[members[p]]);
    problem.solve(values, 0);
    double[] target = new double[code.length];
    for (int p = 0; p < members.length; p++) {
      target[members[p]] = values[p];
    }
    return target;
  }

  /** The longest step toward a target, by halves, that does not raise the objective. */
  private double[] toward(double[] code, double[] target) {
    double[] change = changes;
    rebuild(target, change);
    for (int t = 0; t < counts.length; t++) {
      change[t] = (change[t] - means[t]) / means[t];
    }
    double linear = Vectors.dot(MathArrays.ebeSubtract(target, code), sums);
    double length = 1;
    for (int t = 0; t < counts.length; t++) {
      length = length * change[t] < TRUST - 1 ? (TRUST - 1) / change[t] : length;
    }
    for (; length > Deviance.FLOOR; length /= 2) {
      double rise = length * linear;
      for (int t = 0; t < counts.length; t++) {
        rise -= counts[t] * belowLog1p(length * change[t]);
      }
      if (rise <= 0) {
        double[] next = MathArrays.scale(1 - length, code);
        Vectors.addScaled(length, target, next);
        return next;
      }
    }
    return code;
  }

  /**
   * A tight lower bound on log(1 + u), without a logarithm or a branch: u/(1 + u/2) above 0, and
   * u(1 + u/2)/(1 + u) below.
   */
  private static double belowLog1p(double u) {
    double below = (u - Math.abs(u)) / 2;
    return u * (1 + below / 2) / (1 + (u + below) / 2);
  }

  /** Sets y at the row's nonzeros. */
  private void rebuild(double[] code, double[] rebuilt) {
    int[] support = new int[code.length];
    double[] negated = new double[code.length];
    int size = 0;
    for (int j = 0; j < code.length; j++) {
      support[size] = j;
      negated[size] = -code[j];
      size += code[j] > 0 ? 1 : 0;
    }
    Arrays.fill(rebuilt, 0, counts.length, floor);
    Vectors.subtractRows(tile, support, size, negated, rebuilt, counts.length);
  }

  /** Σ x·f/y for each atom, the gradient's negative part. It leaves −x/y in the ratios. */
  private double[] scores() {
    for (int t = 0; t < counts.length; t++) {
      ratios[t] = -counts[t] / means[t];
    }
    double[] scores = new double[sums.length];
    Vectors.subtractRows(byColumn, columns, columns.length, ratios, scores, scores.length);
    return scores;
  }
}
