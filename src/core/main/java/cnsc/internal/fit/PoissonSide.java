package cnsc.internal.fit;

import cnsc.internal.linalg.Deviance;
import cnsc.internal.linalg.Kernel;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The codes, or the atoms' columns, of a fit to counts. Each line of the table has a vector. */
final class PoissonSide {
  private static final int LINES_PER_TASK = 128;
  private static final int MOST_TASKS = 32;

  /** An extrapolated value keeps this share of itself, as one that reached 0 would never return. */
  private static final float KEPT = 0.3f;

  /**
   * No value falls below this share of its line's total, which also keeps arithmetic off subnormal
   * numbers.
   */
  private static final float SMALLEST = 1e-9f;

  final float[][] vectors;

  /** Each line's nonzero counts and its gaps, as NaN, by their places on the other side. */
  private final SparseVector[] lines;

  private final float[] weights;
  private final boolean[] fixed;
  private final float[][] previous;
  private final double entries;
  private final boolean weighted;
  private final boolean hasGaps;

  PoissonSide(
      SparseVector[] lines, float[] weights, float[][] start, boolean[] fixed, boolean hasGaps) {
    this.lines = lines;
    this.weights = weights;
    this.fixed = fixed;
    vectors = start;
    previous = Vectors.copy(start);
    weighted = IntStream.range(0, weights.length).anyMatch(i -> weights[i] != 1);
    this.hasGaps = hasGaps;
    entries = Arrays.stream(lines).mapToDouble(line -> line.columns().length).sum();
  }

  /**
   * Lee and Seung's multiplicative step, v ← v·Σ(x/y)·u / Σu over the other side's vectors u, and
   * then an extrapolation.
   *
   * @param floor what every mean y gets beside v·u
   * @return the weighted deviance before the step if it is to be measured, and otherwise 0
   */
  double improve(
      PoissonSide other, float floor, float momentum, boolean measured, Workers workers) {
    int r = fixed.length;
    double[] totals = other.totals();
    float[] rounded = Vectors.toFloats(totals);
    Ranges ranges = Ranges.ofAtMost(LINES_PER_TASK, lines.length).limit(MOST_TASKS);
    double[] deviances = new double[ranges.count()];
    workers.run(
        ranges.count(),
        8.0 * r * entries,
        (task, scratch) -> {
          float[] ratios = new float[other.lines.length + 3];
          float[] pulls = new float[r];
          for (int i = ranges.from(task); i < ranges.to(task); i++) {
            workers.stopIfCallerInterrupted();
            float[] sums = hasGaps ? other.withoutGaps(lines[i], totals) : rounded;
            other.ratios(lines[i], vectors[i], floor, ratios);
            if (measured) {
              deviances[task] +=
                  weights[i] * (logs(lines[i].values(), ratios) + Vectors.dot(vectors[i], sums));
            }
            other.weigh(lines[i].columns(), ratios);
            Arrays.fill(pulls, 0);
            Kernel.BEST.gatherShort(
                ratios, lines[i].columns(), 0, lines[i].columns().length, other.vectors, pulls, r);
            step(vectors[i], previous[i], pulls, sums, momentum);
          }
        });
    return Vectors.sum(deviances);
  }

  /** Σ w·u. */
  private double[] totals() {
    double[] totals = new double[fixed.length];
    for (int i = 0; i < vectors.length; i++) {
      for (int j = 0; j < totals.length; j++) {
        totals[j] += weights[i] * vectors[i][j];
      }
    }
    return totals;
  }

  private float[] withoutGaps(SparseVector line, double[] totals) {
    double[] sums = totals.clone();
    for (int t = 0; t < line.values().length; t++) {
      if (Float.isNaN(line.values()[t])) {
        Vectors.addScaled(
            -weights[line.columns()[t]], Vectors.toDoubles(vectors[line.columns()[t]]), sums);
      }
    }
    Arrays.setAll(sums, j -> Math.max(sums[j], Deviance.FLOOR * totals[j]));
    return Vectors.toFloats(sums);
  }

  /**
   * Sets x/y at each entry of a line of the other side, and 0 at its gaps. It takes four entries at
   * once, whose vectors then come from memory together, and whose sums do not wait for each other.
   */
  private void ratios(SparseVector line, float[] vector, float floor, float[] ratios) {
    int[] places = line.columns();
    int last = places.length - 1;
    for (int t = 0; t <= last; t += 4) {
      float[] a = vectors[places[t]];
      float[] b = vectors[places[Math.min(t + 1, last)]];
      float[] c = vectors[places[Math.min(t + 2, last)]];
      float[] d = vectors[places[Math.min(t + 3, last)]];
      float meanA = floor;
      float meanB = floor;
      float meanC = floor;
      float meanD = floor;
      for (int j = 0; j < vector.length; j++) {
        meanA += vector[j] * a[j];
        meanB += vector[j] * b[j];
        meanC += vector[j] * c[j];
        meanD += vector[j] * d[j];
      }
      ratios[t] = meanA;
      ratios[t + 1] = meanB;
      ratios[t + 2] = meanC;
      ratios[t + 3] = meanD;
    }
    float[] counts = line.values();
    for (int t = 0; t < counts.length; t++) {
      ratios[t] = counts[t] / ratios[t];
    }
    for (int t = 0; hasGaps && t < counts.length; t++) {
      ratios[t] = Float.isNaN(counts[t]) ? 0 : ratios[t];
    }
  }

  /** Σ x·log(x/y) − x. */
  private static double logs(float[] counts, float[] ratios) {
    double logs = 0;
    for (int t = 0; t < counts.length; t++) {
      logs += ratios[t] > 0 ? counts[t] * (Deviance.roughLog(ratios[t]) - 1.0) : 0;
    }
    return logs;
  }

  private void weigh(int[] places, float[] ratios) {
    for (int t = 0; weighted && t < places.length; t++) {
      ratios[t] *= weights[places[t]];
    }
  }

  /**
   * A plain step gives a line its right total, so the extrapolation changes only its proportions.
   */
  private void step(float[] vector, float[] before, float[] pulls, float[] sums, float momentum) {
    float plainTotal = 0;
    float pushedTotal = 0;
    for (int j = 0; j < vector.length; j++) {
      if (!fixed[j] && sums[j] > 0) {
        float plain = vector[j] * pulls[j] / sums[j];
        float pushed = plain + momentum * (plain - before[j]);
        vector[j] = pushed > KEPT * plain ? pushed : KEPT * plain;
        before[j] = plain;
        plainTotal += plain * sums[j];
        pushedTotal += vector[j] * sums[j];
      }
    }
    for (int j = 0; j < vector.length; j++) {
      if (!fixed[j] && sums[j] > 0 && pushedTotal > 0) {
        vector[j] =
            Math.max(vector[j] * (plainTotal / pushedTotal), SMALLEST * plainTotal / sums[j]);
      }
    }
  }
}
