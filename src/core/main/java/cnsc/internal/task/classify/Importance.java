package cnsc.internal.task.classify;

import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.spi.ClassifierSize;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;

/** How much a classifier's answers depend on each attribute. */
final class Importance {
  /** The changes are averaged over so many rows, and over fewer where they would cost too much. */
  private static final int MOST_PROBES = 120;

  private static final int FEWEST_PROBES = 12;

  /** The multiply-adds for all probes: some hundredths of a second. */
  private static final double WORK = 3e8;

  /** A similarity costs about as much as so many columns of a distance. */
  private static final int KERNEL_COST = 100;

  private Importance() {}

  /**
   * For each embedded column, its share of the mean squared change in the answer when its attribute
   * is taken from another row. Wide rows have too many attributes to try, and take each column's
   * covariance with the targets instead.
   */
  static double[] ofColumns(
      KernelScore score, Block rows, Targets targets, Schema schema, Workers workers) {
    double[] squares =
        schema.width() <= ClassifierSize.NARROW
            ? byExchange(score, rows, targets, owners(score, schema), workers)
            : byCovariances(rows, targets, workers);
    return shares(squares);
  }

  /** For each attribute of the schema, a share in proportion to the root of its columns' sum. */
  static double[] ofAttributes(double[] columns, KernelScore score, Schema schema) {
    int[] owners = owners(score, schema);
    double[] squares = new double[schema.attributes().size()];
    IntStream.range(0, columns.length).forEach(c -> squares[owners[c]] += columns[c]);
    return shares(Arrays.stream(squares).map(Math::sqrt).toArray());
  }

  private static double[] shares(double[] sizes) {
    double total = Vectors.sum(sizes);
    return total > 0 && Double.isFinite(total)
        ? Arrays.stream(sizes).map(size -> size / total).toArray()
        : new double[sizes.length];
  }

  /** For each embedded column, the attribute that it comes from. */
  static int[] owners(KernelScore score, Schema schema) {
    Embedding embedding = score.space.embedding();
    int[] ofColumns = schema.attributeOfColumns();
    return IntStream.range(0, embedding.width())
        .map(c -> ofColumns[embedding.sourceOf(c)])
        .toArray();
  }

  private static double[] byExchange(
      KernelScore score, Block rows, Targets targets, int[] owners, Workers workers) {
    int[] attributes = Arrays.stream(owners).distinct().toArray();
    double affordable = WORK / attributes.length / score.size() / (owners.length + KERNEL_COST);
    int count = (int) Math.max(FEWEST_PROBES, Math.min(MOST_PROBES, affordable));
    int[] chosen = targets.sample(count);
    MathArrays.shuffle(chosen, new Well19937c(0));
    Block block = rows.select(chosen);
    float[][] probes = block.rows();
    double[][] before = score.answers(block, workers);
    double[] squares = new double[owners.length];
    for (int attribute : attributes) {
      int[] columns =
          IntStream.range(0, owners.length).filter(c -> owners[c] == attribute).toArray();
      float[][] changed = Vectors.copy(probes);
      for (int i = 0; i < probes.length; i++) {
        for (int c : columns) {
          changed[i][c] = probes[(i + 1) % probes.length][c];
        }
      }
      double[][] after = score.answers(score.space.embedding().block(changed, workers), workers);
      double sum =
          IntStream.range(0, probes.length)
              .mapToDouble(i -> Math.pow(MathArrays.distance(before[i], after[i]), 2))
              .sum();
      Arrays.stream(columns).forEach(c -> squares[c] = sum / columns.length);
    }
    return squares;
  }

  private static double[] byCovariances(Block rows, Targets targets, Workers workers) {
    double[] squares = new double[rows.width()];
    for (float[] own : targets.covariances(rows, workers)) {
      Arrays.setAll(squares, c -> squares[c] + Math.pow(own[c], 2));
    }
    return squares;
  }
}
