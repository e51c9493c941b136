package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.Sections;
import cnsc.internal.task.classify.Fills.Fill;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Scores each output by its mean plus Σ α·exp(−γ·distance) over the atoms. The softmax of the
 * scores gives the classes' probabilities.
 */
public final class KernelScore implements Score {
  final Embedding embedding;
  final float[][] atoms;

  /** Each atom's class. */
  final int[] groups;

  /** α, for each output and atom. */
  final double[][] coefficients;

  private final Metric metric;
  private final double gamma;
  private final double[] means;

  /** The factor on the scores in the softmax; 0 for a number. */
  private final double sharpness;

  private final Fills fills;
  private Metric.@Nullable Points points;

  KernelScore(
      Embedding embedding,
      Metric metric,
      double gamma,
      float[][] atoms,
      int[] groups,
      double[][] coefficients,
      double[] means,
      double sharpness) {
    this.embedding = embedding;
    this.metric = metric;
    this.gamma = gamma;
    this.atoms = atoms;
    this.groups = groups;
    this.coefficients = coefficients;
    this.means = means;
    this.sharpness = sharpness;
    int[] counts = new int[means.length];
    Arrays.stream(groups).forEach(c -> counts[c]++);
    double[] shares =
        Arrays.stream(groups)
            .mapToDouble(c -> (sharpness > 0 ? means[c] : 1) / counts[c])
            .toArray();
    fills = new Fills(atoms, shares, !embedding.isByAttribute());
  }

  /** Reads what {@link #write} wrote. */
  public static KernelScore read(FieldReader in, Features features) {
    Embedding embedding = new Embedding(features, in.matrix(), in.matrix());
    KernelScore score =
        new KernelScore(
            embedding,
            Metric.valueOf(in.text()),
            in.number(),
            Stream.generate(in::floats).limit(in.count(Integer.BYTES)).toArray(float[][]::new),
            in.integers(),
            in.matrix(),
            in.numbers(),
            in.number());
    Sections.require(
        score.groups.length == score.size()
            && score.means.length == score.coefficients.length
            && Arrays.stream(score.coefficients).allMatch(row -> row.length == score.size())
            && Arrays.stream(score.atoms)
                .allMatch(atom -> atom.length == features.preparation().width()));
    return score;
  }

  public FieldWriter write(FieldWriter out) {
    out.matrix(embedding.knots())
        .matrix(embedding.levels())
        .text(metric.name())
        .number(gamma)
        .integer(atoms.length);
    Arrays.stream(atoms).forEach(out::floats);
    return out.integers(groups).matrix(coefficients).numbers(means).number(sharpness);
  }

  @Override
  public Features features() {
    return embedding.features();
  }

  @Override
  public int size() {
    return atoms.length;
  }

  /** A row with gaps gets the mean answer over its {@link Fills}. */
  @Override
  public double[][] of(Table rows, Workers workers) {
    Block block = embedding.load(rows, workers);
    double[][] answers = answers(block, workers);
    int[][] gaps = embedding.gaps(rows);
    int[] incomplete = IntStream.range(0, gaps.length).filter(i -> gaps[i].length > 0).toArray();
    workers.run(
        incomplete.length,
        Math.pow(atoms.length, 1.5) * block.width() * incomplete.length,
        (t, scratch) -> {
          int i = incomplete[t];
          answers[i] = meanAnswer(fills.of(block.row(i), gaps[i]));
        });
    return answers;
  }

  /** The answers for rows whose gaps are taken to hold the training means. */
  public double[][] withMeansInGaps(Table rows, Workers workers) {
    return answers(embedding.load(rows, workers), workers);
  }

  private double[] meanAnswer(List<Fill> completed) {
    float[][] rows = completed.stream().map(Fill::row).toArray(float[][]::new);
    try (Workers one = new Workers(1)) {
      double[][] answers = answers(Embedding.block(rows, one), one);
      double[] mean = new double[means.length];
      for (int t = 0; t < answers.length; t++) {
        Vectors.addScaled(completed.get(t).weight(), answers[t], mean);
      }
      return mean;
    }
  }

  private double[][] answers(Block rows, Workers workers) {
    float[][] distances = metric.distances(rows, points(workers), workers);
    double[][] answers = new double[distances.length][];
    workers.run(
        answers.length,
        (32.0 + means.length) * answers.length * atoms.length,
        (i, scratch) -> answers[i] = answer(distances[i]));
    return answers;
  }

  /** A class that had no training row gets no probability. */
  private double[] answer(float[] distances) {
    double[] similarities = Metric.similarities(distances, gamma);
    double[] scores = new double[means.length];
    Arrays.setAll(
        scores,
        c ->
            sharpness > 0 && means[c] == 0
                ? Double.NEGATIVE_INFINITY
                : means[c] + Vectors.dot(coefficients[c], similarities));
    return sharpness > 0 ? Targets.softmax(scores, sharpness) : scores;
  }

  /**
   * The coefficients of similar atoms can be huge and cancel, so they explain nothing. Each of the
   * nearest atoms counts by the score that it gets itself, above the mean, times its share of their
   * similarity to the row.
   */
  @Override
  public List<Contribution> reasons(Table row, int output, Workers workers) {
    double[] similarities =
        Metric.similarities(
            metric.distances(embedding.load(row, workers), points(workers), workers)[0], gamma);
    int[] nearest =
        Arrays.stream(Vectors.descendingOrder(similarities))
            .limit(Printout.LEADING_REASONS)
            .toArray();
    double usual = StatUtils.mean(similarities);
    double[] excess =
        Arrays.stream(nearest)
            .mapToDouble(j -> Math.max(Double.MIN_NORMAL, similarities[j] - usual))
            .toArray();
    float[][] among =
        metric.distances(
            Embedding.block(
                Arrays.stream(nearest).mapToObj(j -> atoms[j]).toArray(float[][]::new), workers),
            points(workers),
            workers);
    Printout description = new Printout(this);
    return IntStream.range(0, nearest.length)
        .mapToObj(
            t ->
                new Contribution(
                    nearest[t],
                    groups[nearest[t]],
                    excess[t]
                        / Vectors.sum(excess)
                        * Vectors.dot(coefficients[output], Metric.similarities(among[t], gamma)),
                    description.atom(nearest[t])))
        .sorted(
            Comparator.comparingDouble(
                reason ->
                    sharpness > 0 ? -reason.contribution() : -Math.abs(reason.contribution())))
        .toList();
  }

  private synchronized Metric.Points points(Workers workers) {
    points = points == null ? Metric.Points.of(atoms, workers) : points;
    return points;
  }
}
