package cnsc.internal.task.classify;

import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Layout;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;

/**
 * Learns how to compare rows. Each attribute is put on a broken line, whose pieces are stretched
 * where the target changes and shrunk where it does not, and the attributes are then mixed by a
 * matrix. So it learns which attributes, thresholds and directions matter.
 *
 * <p>The parameters descend by Adam (Kingma and Ba, 2015) on the {@link RidgeGradient} of batches
 * of rows, under Gaussian priors that hold them near their start. No seed is involved.
 */
final class MetricLearner {
  /** Mixing costs the square of the columns for each row, so wider rows are only stretched. */
  private static final int MOST_MIXED = 128;

  /** The rows that batches are drawn from hold at most so many values, and a batch a tenth. */
  private static final int MOST_VALUES = 5_000_000;

  private static final int MOST_ROWS = 20_000;
  private static final int BATCH = 2500;

  /** A small table overfits sooner, so it gets half of these steps, and smaller ones. */
  private static final int STEPS = 30;

  private static final double RATE = 0.25;

  /** Each parameter's prior precision. A piece has less evidence than its whole attribute. */
  private static final double ATTRIBUTE_PRIOR = 0.5;

  private static final double PIECE_PRIOR = 1;

  private final Targets targets;
  private final Embedding start;
  private final Workers workers;
  private final int width;
  private final Rotation batches;

  /** For each column and row, the place among the knots: the piece, and the share of it. */
  private final float[][] places;

  /** The logarithms of the factors on all attributes, on each, and on each one's pieces. */
  private final Adam overall;

  private final Adam attributes;
  private final Adam[] pieces;

  /** The mixing matrix less the identity, row after row. */
  private final Adam mixing;

  private final int steps;

  private MetricLearner(Examples pool, Targets targets, Workers workers) {
    this.targets = targets;
    this.workers = workers;
    start = Embedding.byAttribute(pool, Knots::toLearn, Layout.DENSE);
    width = start.knots().length;
    places = Products.transposed(start.inPlaces().load(pool.table(), workers).rows(), workers);
    batches = new Rotation(targets.rowsByGroup(), Math.min(BATCH, MOST_VALUES / 10 / width + 100));
    double evidence = Math.min(1, (double) pool.table().size() / BATCH);
    steps = (int) (STEPS * (1 + evidence) / 2);
    double rate = RATE * (1 + evidence) / 2;
    overall = new Adam(1, 0.4 * RATE, 0, 0);
    attributes = new Adam(width, RATE, ATTRIBUTE_PRIOR, 0);
    pieces = new Adam[width];
    Arrays.setAll(pieces, a -> new Adam(start.knots()[a].length - 1, rate, PIECE_PRIOR, 0.5));
    int mixed = width <= MOST_MIXED ? width : 0;
    mixing = new Adam(mixed * mixed, 0.4 * rate / Math.sqrt(width), width, 1);
  }

  /** The space that these of the examples suggest. Its kernel suits the γ 1. */
  static Space learn(Examples examples, Targets targets, int[] rows, Workers workers) {
    int most = Math.min(MOST_ROWS, MOST_VALUES / examples.table().width() + 100);
    int[] pool = Arrays.stream(targets.chosen(rows).sample(most)).map(t -> rows[t]).toArray();
    return new MetricLearner(examples.chosen(pool), targets.chosen(pool), workers).descend();
  }

  private Space descend() {
    for (int step = 0; step < steps; step++) {
      // The steps shrink in the second half, so that the noise of the batches averages out.
      step(batches.next(), Math.min(1, 2.0 * (steps - step) / steps));
    }
    return new Space(start.with(levels()), Metric.MATERN, matrix());
  }

  private void step(int[] batch, double share) {
    double[][] levels = levels();
    float[][] embedded = new float[width][];
    double work = 8.0 * width * batch.length;
    workers.run(width, work, (a, scratch) -> embedded[a] = levelsOf(a, levels[a], batch));
    float[][] matrix = matrix();
    float[][] mixed =
        matrix.length == 0 ? embedded : times(Products.transposed(matrix, workers), embedded);
    float[][] byMixed = RidgeGradient.of(mixed, targets.chosen(batch), workers);
    float[][] byLevel = matrix.length == 0 ? byMixed : times(matrix, byMixed);
    double rows = places[0].length;
    double[] byAttribute = new double[width];
    workers.run(
        width,
        work,
        (a, scratch) -> {
          double[] byPiece = MathArrays.scale(rows, byPiece(a, levels[a], byLevel[a], batch));
          byAttribute[a] = Vectors.sum(byPiece);
          pieces[a].step(byPiece, share);
        });
    attributes.step(byAttribute, share);
    overall.step(new double[] {Vectors.sum(byAttribute)}, share);
    if (matrix.length > 0) {
      double[][] byEntry =
          Products.cross(embedded, null, Products.transposed(byMixed, workers), workers);
      mixing.step(
          Arrays.stream(byEntry).flatMapToDouble(Arrays::stream).map(g -> rows * g).toArray(),
          share);
    }
  }

  /** Each knot's level. At the start, typical rows are about 1 apart. */
  private double[][] levels() {
    double[][] levels = new double[width][];
    double unit = 1 / Math.sqrt(2.0 * width);
    for (int a = 0; a < width; a++) {
      double[] first = start.levels()[a];
      double[] own = new double[first.length];
      for (int k = 1; k < own.length; k++) {
        double stretch = overall.values[0] + attributes.values[a] + pieces[a].values[k - 1];
        own[k] = own[k - 1] + unit * (first[k] - first[k - 1]) * Math.exp(stretch);
      }
      // Levels around 0 lose the fewest digits in the products that distances come from.
      double middle =
          Knots.follow(
              start.knots()[a],
              own,
              a < start.features().means().length ? start.features().means()[a] : 0);
      levels[a] = Arrays.stream(own).map(level -> level - middle).toArray();
    }
    return levels;
  }

  private float[] levelsOf(int column, double[] levels, int[] batch) {
    float[] values = new float[batch.length];
    for (int t = 0; t < batch.length; t++) {
      float place = places[column][batch[t]];
      int k = Math.min((int) place, levels.length - 2);
      values[t] = (float) (levels[k] + (place - k) * (levels[k + 1] - levels[k]));
    }
    return values;
  }

  /** Stretching a piece lifts all rows beyond it, and those on it by their share. */
  private double[] byPiece(int column, double[] levels, float[] byLevel, int[] batch) {
    double[] byKnot = new double[levels.length];
    for (int t = 0; t < batch.length; t++) {
      float place = places[column][batch[t]];
      int k = Math.min((int) place, levels.length - 2);
      byKnot[k] += (k + 1 - place) * byLevel[t];
      byKnot[k + 1] += (place - k) * byLevel[t];
    }
    double[] byPiece = new double[levels.length - 1];
    double beyond = 0;
    for (int k = byPiece.length - 1; k >= 0; k--) {
      beyond += byKnot[k + 1];
      byPiece[k] = beyond * (levels[k + 1] - levels[k]);
    }
    return byPiece;
  }

  private float[][] matrix() {
    float[][] matrix = new float[mixing.values.length / width][];
    for (int a = 0; a < matrix.length; a++) {
      matrix[a] = Vectors.toFloats(Arrays.copyOfRange(mixing.values, a * width, (a + 1) * width));
      matrix[a][a] += 1;
    }
    return matrix;
  }

  private float[][] times(float[][] matrix, float[][] columns) {
    float[][] product = new float[matrix.length][columns[0].length];
    Products.multiply(matrix, columns, product, workers);
    return product;
  }

  /**
   * Draws batches in which a class counts by the square root of its size, so that a rare one has a
   * say. Each class's rows are taken in turn.
   */
  private static final class Rotation {
    private final int[][] byGroup;
    private final int[] counts;
    private final RandomGenerator random = new Well19937c(0);
    private int drawn;

    Rotation(int[][] byGroup, int size) {
      this.byGroup = byGroup;
      double roots = Arrays.stream(byGroup).mapToDouble(own -> Math.sqrt(own.length)).sum();
      counts =
          Arrays.stream(byGroup)
              .mapToInt(
                  own ->
                      Math.min(own.length, (int) Math.ceil(size * Math.sqrt(own.length) / roots)))
              .toArray();
    }

    int[] next() {
      int turn = drawn++;
      int[] batch =
          IntStream.range(0, counts.length)
              .flatMap(
                  c ->
                      IntStream.range(0, counts[c])
                          .map(t -> byGroup[c][(turn * counts[c] + t) % byGroup[c].length]))
              .toArray();
      MathArrays.shuffle(batch, random);
      return batch;
    }
  }
}
