package cnsc.internal.fit;

import cnsc.internal.data.SparseRow;
import cnsc.internal.math.Deviance;
import cnsc.internal.math.Kernel;
import cnsc.internal.math.Ranges;
import cnsc.internal.math.Vectors;
import cnsc.internal.math.Workers;
import java.util.Arrays;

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
  private final SparseRow[] lines;

  private final float[] weights;
  private final boolean[] fixed;
  private final float[][] previous;
  private final double entries;

  PoissonSide(SparseRow[] lines, float[] weights, float[][] start, boolean[] fixed) {
    this.lines = lines;
    this.weights = weights;
    this.fixed = fixed;
    vectors = start;
    previous = Vectors.copy(start);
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
    float[] totals = other.totals();
    Ranges ranges = Ranges.ofAtMost(LINES_PER_TASK, lines.length).limit(MOST_TASKS);
    double[] deviances = new double[ranges.count()];
    workers.run(
        ranges.count(),
        8.0 * r * entries,
        (task, scratch) -> {
          float[] ratios = new float[other.lines.length];
          float[] pulls = new float[r];
          for (int i = ranges.from(task); i < ranges.to(task); i++) {
            workers.stopIfCallerInterrupted();
            float[] sums = other.withoutGaps(lines[i], totals);
            double logs = other.ratios(lines[i], vectors[i], floor, ratios, measured);
            deviances[task] += measured ? weights[i] * (logs + Vectors.dot(vectors[i], sums)) : 0;
            Arrays.fill(pulls, 0);
            Kernel.BEST.gatherShort(
                ratios, lines[i].columns(), 0, lines[i].columns().length, other.vectors, pulls, r);
            step(vectors[i], previous[i], pulls, sums, momentum);
          }
        });
    return Vectors.sum(deviances);
  }

  /** Σ w·u. */
  private float[] totals() {
    double[] totals = new double[fixed.length];
    for (int i = 0; i < vectors.length; i++) {
      for (int j = 0; j < totals.length; j++) {
        totals[j] += weights[i] * vectors[i][j];
      }
    }
    return Vectors.toFloats(totals);
  }

  private float[] withoutGaps(SparseRow line, float[] totals) {
    float[] sums = totals;
    for (int t = 0; t < line.values().length; t++) {
      if (Float.isNaN(line.values()[t])) {
        sums = sums == totals ? totals.clone() : sums;
        Vectors.addScaled(
            (float) (Deviance.GAP_WEIGHT - 1) * weights[line.columns()[t]],
            vectors[line.columns()[t]],
            sums);
      }
    }
    return sums;
  }

  /**
   * Sets w·x/y at each entry of a line of the other side, and returns Σ x·log(x/y) − x if that is
   * wanted.
   */
  private double ratios(
      SparseRow line, float[] vector, float floor, float[] ratios, boolean measured) {
    int[] places = line.columns();
    float[] counts = line.values();
    double logs = 0;
    for (int t = 0; t < places.length; t++) {
      float ratio = counts[t] > 0 ? counts[t] / (dot(vector, vectors[places[t]]) + floor) : 0;
      ratios[t] = weights[places[t]] * ratio;
      logs += measured && ratio > 0 ? counts[t] * (Math.log(ratio) - 1) : 0;
    }
    return logs;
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

  /** Four sums, since each addition would otherwise wait for the one before. */
  private static float dot(float[] x, float[] y) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int j = 0;
    for (; j + 4 <= x.length; j += 4) {
      a += x[j] * y[j];
      b += x[j + 1] * y[j + 1];
      c += x[j + 2] * y[j + 2];
      d += x[j + 3] * y[j + 3];
    }
    for (; j < x.length; j++) {
      a += x[j] * y[j];
    }
    return (a + b) + (c + d);
  }
}
