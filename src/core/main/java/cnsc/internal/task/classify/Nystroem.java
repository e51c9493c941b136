package cnsc.internal.task.classify;

import static cnsc.spi.ClassifierSize.ROWS_PER_BLOCK;

import cnsc.internal.linalg.DenseCholesky;
import cnsc.internal.linalg.Grams;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The normal equations of many rows on fewer atoms (Nyström's method): (KᵀWK + λ·K₀)·α = KᵀWy,
 * where K₀ holds the atoms' own similarities. The judges stay out until a ridge has been chosen.
 */
final class Nystroem {
  private final double[][] among;
  private final Function<int[], double[][]> similarities;
  private final Targets targets;
  private final Partition partition;
  private final Workers workers;
  private final double[][] gram;
  private final double[][] rhs;
  private final double[] means;
  private final float[][] ofJudges;

  /** Takes the atoms' own similarities, and what gives those of some rows to them. */
  Nystroem(
      double[][] among,
      Function<int[], double[][]> similarities,
      Targets targets,
      Partition partition,
      Workers workers) {
    this.among = among;
    this.similarities = similarities;
    this.targets = targets;
    this.partition = partition;
    this.workers = workers;
    means = targets.means();
    gram = new double[among.length][among.length];
    rhs = new double[means.length][among.length];
    add(partition.allSeen());
    ofJudges =
        blocks(partition.judges())
            .map(similarities)
            .flatMap(Arrays::stream)
            .map(Vectors::toFloats)
            .toArray(float[][]::new);
  }

  private static Stream<int[]> blocks(int[] rows) {
    Ranges blocks = Ranges.ofAtMost(ROWS_PER_BLOCK, rows.length);
    return IntStream.range(0, rows.length == 0 ? 0 : blocks.count())
        .mapToObj(b -> Arrays.copyOfRange(rows, blocks.from(b), blocks.to(b)));
  }

  private void add(int[] rows) {
    blocks(rows).forEach(this::addBlock);
  }

  private void addBlock(int[] rows) {
    double[][] block = similarities.apply(rows);
    Targets own = targets.chosen(rows);
    double[][] centred = own.centred(means);
    workers.run(
        rhs.length,
        (double) rhs.length * rows.length * among.length,
        (c, scratch) -> {
          for (int t = 0; t < rows.length; t++) {
            Vectors.addScaled(own.weights()[t] * centred[c][t], block[t], rhs[c]);
          }
        });
    Grams.addOuterProducts(block, own.weights(), gram, workers);
  }

  /** The fit to the seen rows, with the judges' verdict. */
  Ridge solve(double ridge) {
    double[][] coefficients = coefficients(ridge);
    double[][] scores = new double[ofJudges.length][];
    workers.run(
        scores.length,
        4.0 * scores.length * means.length * among.length,
        (i, scratch) ->
            scores[i] = Ridge.scores(coefficients, means, Vectors.toDoubles(ofJudges[i])));
    return new Ridge(ridge, coefficients, targets.standingForAll(partition.judges()).judge(scores));
  }

  /** The same ridge on all rows, with the verdict that it had. This ends the equations' use. */
  Ridge withJudges(Ridge judged) {
    add(partition.unseen());
    return new Ridge(judged.ridge(), coefficients(judged.ridge()), judged.heldOut());
  }

  /** The scores that a fit gives some rows. */
  double[][] scores(Ridge fit, int[] rows) {
    return blocks(rows)
        .map(similarities)
        .flatMap(Arrays::stream)
        .map(row -> Ridge.scores(fit.coefficients(), means, row))
        .toArray(double[][]::new);
  }

  private double[][] coefficients(double ridge) {
    double[][] lower = new double[gram.length][];
    for (int j = 0; j < lower.length; j++) {
      lower[j] = Arrays.copyOf(gram[j], j + 1);
      Vectors.addScaled(ridge, Arrays.copyOf(among[j], j + 1), lower[j]);
    }
    DenseCholesky factor =
        Ridge.factorise(
            lower, MathArrays.scale(ridge * Ridge.JITTER, Vectors.ones(lower.length)), workers);
    double[][] coefficients = Vectors.times(1, rhs);
    factor.solve(coefficients, workers);
    return coefficients;
  }
}
