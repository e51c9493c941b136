package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * Rows of counts, whose codes take Lee and Seung's multiplicative step g ← g·Σ(x/y)·f / Σf. A step
 * costs r multiply-adds a nonzero, four times over.
 */
final class PoissonBatch implements Batch {
  /** The rows are cut into so many lanes, each with sums of its own, whatever the threads. */
  private static final int LANES = 4;

  /**
   * Steps that fit the first codes before any atom moves; many in a pass, where they get no more.
   */
  private static final int FIRST_STEPS = 4;

  private static final int STEPS_IN_A_PASS = 30;

  /** An extrapolated value keeps this share of itself, as one that reached 0 would never return. */
  static final float LEAST_SHARE = 0.3f;

  /**
   * No value falls below this share of its vector's total, which also keeps arithmetic off
   * subnormal numbers.
   */
  static final float SMALLEST = 1e-9f;

  /**
   * A whole row's means run as vector code, about so many times as fast a column as single ones.
   */
  private static final int WHOLE_ROW_SPEED = 4;

  /** The atoms of one iteration, in both layouts, and the sum of each. */
  private record Atoms(float[][] byColumn, float[][] byAtom, double[] totals) {}

  private final Problem problem;
  private final float[] weights;
  private final float[] tempered;
  private final SparseVector[] rows;
  private final float[][] codes;
  private final float[][] previous;
  private final double nonzeros;
  private final double size;
  private final int[] allAtoms;
  private float momentum;
  private boolean started;

  PoissonBatch(Problem problem, double[] background) {
    this.problem = problem;
    Block block = problem.block();
    weights = block.weights();
    allAtoms = MathArrays.natural(problem.size());
    tempered = PoissonLoss.tempered(block);
    rows = new SparseVector[block.size()];
    codes = new float[rows.length][];
    SparseVector[] start = problem.start().codesOf(rows.length);
    Row row = new Row();
    double deviance = 0;
    for (int i = 0; i < rows.length; i++) {
      if (block.hasNegatives()) {
        PoissonCoder.readCounts(problem.rows().table(), i, row);
      }
      block.copyRow(i, row);
      rows[i] = row.rounded();
      row.dropZeros();
      codes[i] = startingAt(start[i], rows[i]);
      deviance += weights[i] * Deviance.fromBackground(row, problem.rows().mask(i), background);
    }
    previous = Vectors.copy(codes);
    nonzeros = Arrays.stream(rows).mapToDouble(own -> own.columns().length).sum();
    // Rows that all follow the background leave nothing but rounding error to compare with.
    size = Math.max(deviance, Deviance.FLOOR * Math.sqrt(block.energy() * block.totalWeight()));
  }

  /** A code from which multiplicative steps can reach any other: no atom has an amount of 0. */
  private float[] startingAt(SparseVector earlier, SparseVector row) {
    SparseVector whole = earlier.columns().length == 0 ? row : earlier;
    double[] code = new double[problem.size()];
    Arrays.fill(code, PoissonLoss.BLUR * Vectors.absoluteSum(whole.values(), null) / code.length);
    earlier.addTo(1 - PoissonLoss.BLUR, code);
    return Vectors.toFloats(code);
  }

  @Override
  public Statistics improveCodes() {
    int r = problem.size();
    float[][] byColumn = Products.transposed(problem.atoms(), problem.workers());
    double[] totals = new double[r];
    for (float[] column : byColumn) {
      for (int j = 0; j < r; j++) {
        column[j] += SMALLEST / byColumn.length;
        totals[j] += column[j];
      }
    }
    Atoms atoms = new Atoms(byColumn, Products.transposed(byColumn, problem.workers()), totals);
    int steps = problem.solvers().singleStep() ? STEPS_IN_A_PASS : started ? 1 : FIRST_STEPS;
    started = true;
    Ranges lanes = new Ranges(rows.length, LANES);
    PoissonStatistics[] parts = new PoissonStatistics[LANES];
    problem
        .workers()
        .run(
            LANES,
            16.0 * r * nonzeros * steps,
            (lane, scratch) -> {
              parts[lane] =
                  new PoissonStatistics(
                      byColumn.length, r, problem.rows().hasMasks(), lane == 0 ? size : 0);
              float[] ratios = new float[byColumn.length + 3];
              for (int i = lanes.from(lane); i < lanes.to(lane); i++) {
                problem.workers().stopIfCallerInterrupted();
                improve(i, steps, atoms, ratios, parts[lane]);
              }
            });
    Arrays.stream(parts).skip(1).forEach(parts[0]::add);
    return parts[0].times(byColumn);
  }

  private void improve(int i, int steps, Atoms atoms, float[] ratios, PoissonStatistics sums) {
    float[][] byColumn = atoms.byColumn();
    double[] totals = atoms.totals();
    SparseVector row = rows[i];
    int count = row.columns().length;
    Mask mask = problem.rows().mask(i);
    double[] exposures = mask.listsGaps() ? totals.clone() : new double[totals.length];
    for (int c : mask.columns()) {
      Vectors.addScaled(mask.sign(), Vectors.toDoubles(byColumn[c]), exposures);
    }
    for (int step = 0; step < steps && count > 0; step++) {
      float[] gradient = new float[totals.length];
      Kernel.gather(
          ratios(row, codes[i], atoms, ratios),
          row.columns(),
          0,
          count,
          byColumn,
          gradient,
          0,
          totals.length);
      step(
          codes[i],
          previous[i],
          gradient,
          exposures,
          step < FIRST_STEPS ? momentum : 1 - LEAST_SHARE);
    }
    ratios(row, codes[i], atoms, ratios);
    double deviance = Vectors.dot(Vectors.toDoubles(codes[i]), exposures);
    for (int t = 0; t < count; t++) {
      // Single precision would lose a heavy row's deviance among its counts.
      double log =
          weights[i] == tempered[i]
              ? Deviance.roughLog(ratios[t])
              : Math.log(
                  row.values()[t]
                      / Vectors.dot(
                          Vectors.toDoubles(codes[i]),
                          Vectors.toDoubles(byColumn[row.columns()[t]])));
      deviance += row.values()[t] * (log - 1);
      ratios[t] *= weights[i];
    }
    sums.addRow(weights[i], deviance, row.columns(), ratios, codes[i], mask);
  }

  /** Sets x/y at each nonzero. */
  private float[] ratios(SparseVector row, float[] code, Atoms atoms, float[] ratios) {
    int[] columns = row.columns();
    int width = atoms.byColumn().length;
    if (columns.length * WHOLE_ROW_SPEED > width) {
      Arrays.fill(ratios, Float.MIN_NORMAL);
      Kernel.gather(code, allAtoms, 0, code.length, atoms.byAtom(), ratios, 0, width);
      for (int t = 0; t < columns.length; t++) {
        ratios[t] = ratios[columns[t]];
      }
    } else {
      meansAt(columns, code, atoms.byColumn(), ratios);
    }
    float[] counts = row.values();
    for (int t = 0; t < counts.length; t++) {
      ratios[t] = counts[t] / ratios[t];
    }
    return ratios;
  }

  /**
   * Sets y at some columns. It takes four at once, which then come from memory together, and whose
   * sums do not wait for each other.
   */
  private static void meansAt(int[] columns, float[] code, float[][] byColumn, float[] means) {
    int last = columns.length - 1;
    for (int t = 0; t <= last; t += 4) {
      float[] a = byColumn[columns[t]];
      float[] b = byColumn[columns[Math.min(t + 1, last)]];
      float[] c = byColumn[columns[Math.min(t + 2, last)]];
      float[] d = byColumn[columns[Math.min(t + 3, last)]];
      float meanA = Float.MIN_NORMAL;
      float meanB = meanA;
      float meanC = meanA;
      float meanD = meanA;
      for (int j = 0; j < code.length; j++) {
        meanA += code[j] * a[j];
        meanB += code[j] * b[j];
        meanC += code[j] * c[j];
        meanD += code[j] * d[j];
      }
      means[t] = meanA;
      means[t + 1] = meanB;
      means[t + 2] = meanC;
      means[t + 3] = meanD;
    }
  }

  /**
   * A plain step gives a row its right total, so the extrapolation changes only its proportions.
   */
  private static void step(
      float[] code, float[] before, float[] gradient, double[] exposures, float momentum) {
    float plainTotal = 0;
    float pushedTotal = Float.MIN_NORMAL;
    for (int j = 0; j < code.length; j++) {
      float exposure = Math.max(SMALLEST, (float) exposures[j]);
      float plain = code[j] * gradient[j] / exposure;
      code[j] = Math.max(plain + momentum * (plain - before[j]), LEAST_SHARE * plain);
      before[j] = plain;
      plainTotal += plain * exposure;
      pushedTotal += code[j] * exposure;
    }
    for (int j = 0; j < code.length; j++) {
      code[j] = Math.max(code[j] * (plainTotal / pushedTotal), SMALLEST * plainTotal);
    }
  }

  @Override
  public void follow(double[] growth, float next) {
    momentum = next;
    for (int i = 0; i < codes.length; i++) {
      for (int j = 0; j < growth.length; j++) {
        codes[i][j] *= (float) growth[j];
        previous[i][j] *= (float) growth[j];
      }
    }
  }

  @Override
  public Factors factors() {
    return new Factors(
        problem.dictionary(),
        Arrays.stream(codes).map(SparseVector::of).toArray(SparseVector[]::new));
  }
}
