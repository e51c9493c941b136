package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import java.util.Arrays;

/** Rows of counts, whose codes take Lee and Seung's multiplicative step g ← g·Σ(x/y)·f / Σf. */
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

  /** Sparse rows go in small tiles, so that few rows still fill the lanes. */
  private static final int SPARSE_TILE = 16;

  private final Problem problem;
  private final Ranges ranges;
  private final CountTile[] tiles;
  private final float[][] codes;
  private final float[][] previous;
  private final double size;
  private float momentum;
  private boolean started;

  PoissonBatch(Problem problem, double[] background) {
    this.problem = problem;
    Block block = problem.block();
    float[] tempered = PoissonLoss.tempered(block);
    boolean dense = block.layout() == Layout.DENSE;
    ranges = Ranges.ofAtMost(dense ? Products.TILE : SPARSE_TILE, block.size());
    tiles = new CountTile[ranges.count()];
    codes = new float[block.size()][];
    SparseVector[] start = problem.start().codesOf(codes.length);
    double[] deviances = new double[codes.length];
    problem
        .workers()
        .run(
            tiles.length,
            64.0 * block.stored(),
            (tile, scratch) -> {
              int from = ranges.from(tile);
              int to = ranges.to(tile);
              SparseVector[] rows = new SparseVector[to - from];
              Row row = new Row();
              for (int i = from; i < to; i++) {
                if (block.hasNegatives()) {
                  PoissonCoder.readCounts(problem.rows().table(), i, row);
                }
                rows[i - from] = block.nonzeros(i);
                codes[i] = startingAt(start[i], rows[i - from]);
                block.copyRow(i, row);
                row.dropZeros();
                deviances[i] = Deviance.fromBackground(row, problem.rows().mask(i), background);
              }
              float[] weights = Arrays.copyOfRange(block.weights(), from, to);
              boolean heavy = !Arrays.equals(weights, Arrays.copyOfRange(tempered, from, to));
              tiles[tile] =
                  dense && !heavy
                      ? DenseTile.of(rows, block.width(), weights)
                      : new SparseTile(rows, weights, heavy);
            });
    previous = Vectors.copy(codes);
    // Rows that all follow the background leave nothing but rounding error to compare with.
    size =
        Math.max(
            Vectors.dot(deviances, Vectors.toDoubles(block.weights())),
            Deviance.FLOOR * Math.sqrt(block.energy() * block.totalWeight()));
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
    CountTile.Atoms atoms =
        new CountTile.Atoms(byColumn, Products.transposed(byColumn, problem.workers()), totals);
    int steps = problem.solvers().singleStep() ? STEPS_IN_A_PASS : started ? 1 : FIRST_STEPS;
    started = true;
    Ranges lanes = new Ranges(tiles.length, Math.min(LANES, tiles.length));
    PoissonStatistics[] parts = new PoissonStatistics[lanes.count()];
    problem
        .workers()
        .run(
            parts.length,
            4.0 * r * problem.block().stored() * steps,
            (lane, scratch) -> {
              parts[lane] =
                  new PoissonStatistics(
                      byColumn.length, r, problem.rows().hasMasks(), lane == 0 ? size : 0);
              for (int tile = lanes.from(lane); tile < lanes.to(lane); tile++) {
                problem.workers().stopIfCallerInterrupted();
                improve(tile, steps, atoms, parts[lane], scratch);
              }
            });
    Arrays.stream(parts).skip(1).forEach(parts[0]::add);
    return parts[0].times(byColumn);
  }

  private void improve(
      int tile, int steps, CountTile.Atoms atoms, PoissonStatistics sums, Scratch scratch) {
    int from = ranges.from(tile);
    float[][] own = Arrays.copyOfRange(codes, from, ranges.to(tile));
    double[][] exposures = new double[own.length][];
    float[] whole = floored(atoms.totals());
    float[][] floored = new float[own.length][];
    for (int t = 0; t < own.length; t++) {
      Mask mask = problem.rows().mask(from + t);
      boolean complete = mask.listsGaps() && mask.columns().length == 0;
      exposures[t] = complete ? atoms.totals() : exposures(mask, atoms);
      floored[t] = complete ? whole : floored(exposures[t]);
    }
    for (int step = 0; step < steps; step++) {
      float[][] gradients = tiles[tile].gradients(own, atoms, scratch);
      float push = step < FIRST_STEPS ? momentum : 1 - LEAST_SHARE;
      for (int t = 0; t < own.length; t++) {
        step(own[t], previous[from + t], gradients[t], floored[t], push);
      }
    }
    sums.addCounts(tiles[tile], own, atoms, scratch);
    for (int t = 0; t < own.length; t++) {
      sums.addCode(
          problem.block().weights()[from + t], own[t], exposures[t], problem.rows().mask(from + t));
    }
  }

  private static float[] floored(double[] exposures) {
    return Vectors.toFloats(Arrays.stream(exposures).map(sum -> Math.max(SMALLEST, sum)).toArray());
  }

  /** Each atom's sum over a row's observed columns. */
  private static double[] exposures(Mask mask, CountTile.Atoms atoms) {

    double[] sums = mask.listsGaps() ? atoms.totals().clone() : new double[atoms.totals().length];
    for (int c : mask.columns()) {
      Vectors.addScaled(mask.sign(), Vectors.toDoubles(atoms.byColumn()[c]), sums);
    }
    return sums;
  }

  /**
   * A plain step gives a row its right total, so the extrapolation changes only its proportions.
   */
  private static void step(
      float[] code, float[] before, float[] gradient, float[] exposures, float momentum) {
    float plainTotal = 0;
    float pushedTotal = Float.MIN_NORMAL;
    for (int j = 0; j < code.length; j++) {
      float plain = code[j] * gradient[j] / exposures[j];
      float least = LEAST_SHARE * plain;
      code[j] = least + Vectors.positivePart(plain + momentum * (plain - before[j]) - least);
      before[j] = plain;
      plainTotal += plain * exposures[j];
      pushedTotal += code[j] * exposures[j];
    }
    float factor = plainTotal / pushedTotal;
    float least = SMALLEST * plainTotal;
    for (int j = 0; j < code.length; j++) {
      code[j] = least + Vectors.positivePart(code[j] * factor - least);
    }
  }

  @Override
  public void follow(double[] growth, float next) {
    momentum = next;
    float[] factors = Vectors.toFloats(growth);
    for (int i = 0; i < codes.length; i++) {
      for (int j = 0; j < factors.length; j++) {
        codes[i][j] *= factors[j];
        previous[i][j] *= factors[j];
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
