package cnsc.internal.task.classify;

import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.store.FieldReader;
import cnsc.internal.store.FieldWriter;
import cnsc.internal.store.Sections;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Scores each output by its mean plus Σ α·exp(−γ·distance) over the atoms. The softmax of the
 * scores gives the classes' probabilities.
 */
public final class KernelScore implements Score {
  final Space space;
  final float[][] atoms;

  /** Each atom's class. */
  final int[] groups;

  /** α, for each output and atom. */
  final double[][] coefficients;

  final double gamma;
  private final double[] means;

  /** What calibration adds to each score. */
  private final double[] offsets;

  /** The factor on the scores in the softmax; 0 for a number. */
  private final double sharpness;

  /** Each embedded column's share in the answers; none in the files of release 3. */
  private final double[] reliance;

  private final Fills fills;
  private Metric.@Nullable Points points;

  /** Takes the atoms class by class. */
  KernelScore(
      Space space,
      double gamma,
      float[][][] atoms,
      double[][] coefficients,
      double[] means,
      double[] offsets,
      double sharpness) {
    this(
        space,
        gamma,
        Learner.flattened(atoms),
        IntStream.range(0, atoms.length)
            .flatMap(c -> IntStream.range(0, atoms[c].length).map(j -> c))
            .toArray(),
        coefficients,
        means,
        offsets,
        sharpness,
        new double[0]);
  }

  private KernelScore(
      Space space,
      double gamma,
      float[][] atoms,
      int[] groups,
      double[][] coefficients,
      double[] means,
      double[] offsets,
      double sharpness,
      double[] reliance) {
    this.reliance = reliance;
    this.space = space;
    this.offsets = offsets;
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
    fills = new Fills(atoms, shares, !space.isByAttribute());
  }

  /**
   * With each column's share in the answers. An attribute whose gaps are marked gets none, as the
   * scores already allow for its absence.
   */
  KernelScore relyingOn(double[] shares, Schema schema) {
    int[] owners = Importance.owners(this, schema);
    Set<Integer> marked =
        Arrays.stream(space.embedding().marked())
            .mapToObj(c -> owners[c])
            .collect(Collectors.toSet());
    double[] own =
        IntStream.range(0, shares.length)
            .mapToDouble(c -> marked.contains(owners[c]) ? 0 : shares[c])
            .toArray();
    return new KernelScore(
        space, gamma, atoms, groups, coefficients, means, offsets, sharpness, own);
  }

  /** Reads what {@link #write} wrote, and the {@link #metricSection}, which release 3 lacked. */
  public static KernelScore read(FieldReader in, Features features, Optional<FieldReader> more) {
    Embedding embedding =
        new Embedding(
            features, in.matrix(), in.matrix(), more.map(FieldReader::integers).orElse(new int[0]));
    Space space =
        new Space(
            embedding,
            Metric.valueOf(in.text()),
            Vectors.toFloats(more.map(FieldReader::matrix).orElse(new double[0][])));
    double gamma = in.number();
    float[][] atoms =
        Stream.generate(in::floats).limit(in.count(Integer.BYTES)).toArray(float[][]::new);
    int[] groups = in.integers();
    double[][] coefficients = in.matrix();
    double[] offsets = more.map(FieldReader::numbers).orElse(new double[coefficients.length]);
    double[] reliance = more.map(FieldReader::numbers).orElse(new double[0]);
    KernelScore score =
        new KernelScore(
            space,
            gamma,
            atoms,
            groups,
            coefficients,
            in.numbers(),
            offsets,
            in.number(),
            reliance);
    Sections.require(
        score.groups.length == score.size()
            && score.means.length == score.coefficients.length
            && Arrays.stream(score.coefficients).allMatch(row -> row.length == score.size())
            && Arrays.stream(score.atoms).allMatch(atom -> atom.length == embedding.width()));
    return score;
  }

  public FieldWriter write(FieldWriter out) {
    out.matrix(space.embedding().knots())
        .matrix(space.embedding().levels())
        .text(space.metric().name())
        .number(gamma)
        .integer(atoms.length);
    Arrays.stream(atoms).forEach(out::floats);
    return out.integers(groups).matrix(coefficients).numbers(means).number(sharpness);
  }

  /** The fields that classifiers have had since their format 3. */
  public byte[] metricSection() {
    double[][] mixing =
        Arrays.stream(space.mixing()).map(Vectors::toDoubles).toArray(double[][]::new);
    return new FieldWriter()
        .integers(space.embedding().marked())
        .matrix(mixing)
        .numbers(offsets)
        .numbers(reliance)
        .toBytes();
  }

  @Override
  public Features features() {
    return space.embedding().features();
  }

  @Override
  public int size() {
    return atoms.length;
  }

  /**
   * A row's gaps are filled from the atoms that are near it. A filled value would be classified as
   * surely as a measured one, so the probabilities move towards those atoms' classes, by the share
   * that the missing columns have in the answers.
   */
  @Override
  public double[][] of(Table rows, Workers workers) {
    double[] doubts = new double[rows.size()];
    double[][] votes = new double[rows.size()][];
    Embedding.Completion filler =
        (row, gaps, i) -> {
          double[] weights = fills.complete(row, gaps);
          if (sharpness > 0 && reliance.length > 0) {
            doubts[i] =
                Math.min(1, Arrays.stream(gaps).mapToDouble(t -> reliance[row.column(t)]).sum());
            votes[i] = new double[means.length];
            for (int t = 0; t < weights.length; t++) {
              votes[i][groups[fills.point(t)]] += weights[t];
            }
          }
        };
    double[][] answers = answers(space.embedding().load(rows, filler, workers), workers);
    Arrays.setAll(
        answers,
        i -> doubts[i] > 0 ? Vectors.between(answers[i], votes[i], doubts[i]) : answers[i]);
    return answers;
  }

  /** The answers for rows whose gaps are taken to hold the training means. */
  public double[][] withMeansInGaps(Table rows, Workers workers) {
    return answers(space.embedding().load(rows, workers), workers);
  }

  /** The answers for embedded rows. */
  double[][] answers(Block rows, Workers workers) {
    float[][] distances = space.distances(rows, points(workers), workers);
    double[][] answers = new double[distances.length][];
    workers.run(
        answers.length,
        (32.0 + means.length) * answers.length * atoms.length,
        (i, scratch) -> answers[i] = answer(distances[i]));
    return answers;
  }

  private double[] answer(float[] distances) {
    return calibrated(
        Ridge.scores(coefficients, means, space.metric().similarities(distances, gamma)));
  }

  /** The answer for a regression's scores. A class that had no training row gets no probability. */
  double[] calibrated(double[] scores) {
    double[] shifted = new double[scores.length];
    Arrays.setAll(
        shifted,
        c -> sharpness > 0 && means[c] == 0 ? Double.NEGATIVE_INFINITY : scores[c] + offsets[c]);
    return sharpness > 0 ? Targets.softmax(shifted, sharpness) : shifted;
  }

  /**
   * The coefficients of similar atoms can be huge and cancel, so they explain nothing. Each of the
   * nearest atoms counts by the score that it gets itself, above the mean, times its share of their
   * similarity to the row.
   */
  @Override
  public List<Contribution> reasons(Table row, int output, Workers workers) {
    double[] similarities =
        space
            .similarities(
                space.embedding().load(row, (own, gaps, i) -> fills.complete(own, gaps), workers),
                points(workers),
                gamma,
                workers)[0];
    int[] nearest =
        Arrays.stream(Vectors.descendingOrder(similarities))
            .limit(Printout.LEADING_REASONS)
            .toArray();
    double usual = StatUtils.mean(similarities);
    double[] excess =
        Arrays.stream(nearest)
            .mapToDouble(j -> Math.max(Double.MIN_NORMAL, similarities[j] - usual))
            .toArray();
    float[][] near = Arrays.stream(nearest).mapToObj(j -> atoms[j]).toArray(float[][]::new);
    double[][] among =
        space.similarities(space.embedding().block(near, workers), points(workers), gamma, workers);
    Printout description = new Printout(this);
    return IntStream.range(0, nearest.length)
        .mapToObj(
            t ->
                new Contribution(
                    nearest[t],
                    groups[nearest[t]],
                    excess[t] / Vectors.sum(excess) * Vectors.dot(coefficients[output], among[t]),
                    description.atom(nearest[t])))
        .sorted(
            Comparator.comparingDouble(
                reason ->
                    sharpness > 0 ? -reason.contribution() : -Math.abs(reason.contribution())))
        .toList();
  }

  private synchronized Metric.Points points(Workers workers) {
    points = points == null ? space.points(atoms, workers) : points;
    return points;
  }
}
