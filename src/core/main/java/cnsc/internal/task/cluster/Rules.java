package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.linalg.Products;
import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.report.Note;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Clusters some coded rows by a given rule, or by the one that measures best. */
public final class Rules {
  /** Starts of the mixture from chance, which find attributes that vary together at any scale. */
  private static final int RANDOM_STARTS = 2;

  private final Table rows;
  private final IntFunction<double[]> codes;
  private final FittedModel model;
  private final Supplier<Points> points;
  private final long seed;
  private final Workers workers;
  private final CodedSample sample;
  private final double[] weights;

  public Rules(
      Table rows,
      IntFunction<double[]> codes,
      FittedModel model,
      Supplier<Points> points,
      long seed,
      Workers workers) {
    this.workers = workers;
    this.rows = rows;
    this.codes = codes;
    this.model = model;
    this.points = points;
    this.seed = seed;
    sample = CodedSample.of(rows, codes, seed, workers);
    weights = IntStream.range(0, rows.size()).mapToDouble(rows::checkedWeight).toArray();
  }

  /** The model with its clusters, which are fewer than wanted if the codes allow no more. */
  public FittedModel cluster(int wanted, Assignment rule) {
    int clusters = Math.min(wanted, sample.size());
    Partition partition;
    List<Note> notes = List.of();
    if (rule == Assignment.STRONGEST) {
      partition = Partition.onAxes(rule, new double[0][], wanted);
    } else if (clusters <= 1) {
      partition = Partition.onAxes(Assignment.MIXTURE, new double[1][model.dictionary().size()], 1);
    } else if (rule == Assignment.AUTO) {
      Graph graph = sample.graph(model, workers);
      RuleChoice choice = RuleChoice.among(candidates(graph, clusters), sample, graph);
      partition = choice.partition();
      notes = List.of(choice.note());
    } else {
      partition = byRule(rule, clusters);
    }
    Clustering clustering = Clustering.of(partition, codes, weights);
    int[] labels = new int[rows.size()];
    workers.run(
        Ranges.ofAtMost(Products.TILE, labels.length),
        32.0 * labels.length * model.dictionary().size(),
        (from, to, scratch) ->
            IntStream.range(from, to)
                .forEach(i -> labels[i] = Vectors.largest(clustering.memberships(codes.apply(i)))));
    return Centroids.of(rows, model.dictionary(), labels, clustering.size())
        .addTo(clustering.addTo(model.withNotes(notes), wanted));
  }

  private Partition byRule(Assignment rule, int clusters) {
    return switch (rule) {
      case MIXTURE ->
          candidates(sample.graph(model, workers), clusters).stream()
              .filter(partition -> partition.rule() == rule)
              .findFirst()
              .orElseThrow();
      case NEIGHBOURS -> neighbours(sample.graph(model, workers), clusters);
      default -> byKMeans(rule, clusters);
    };
  }

  /**
   * The mixture and its start, the preferred one first. One atom a cluster has already found the
   * clusters' directions, and only further atoms let codes tell a row's neighbours.
   */
  private List<Partition> candidates(Graph graph, int clusters) {
    if (model.dictionary().size() <= clusters) {
      Partition kmeans = byKMeans(Assignment.KMEANS, clusters);
      return List.of(kmeans, mixture(kmeans, clusters));
    }
    Partition neighbours = neighbours(graph, clusters);
    return List.of(mixture(neighbours, clusters), neighbours);
  }

  /** k-means on the codes, or on their spectral axes. */
  private Partition byKMeans(Assignment rule, int clusters) {
    double[][] axes =
        rule == Assignment.KMEANS
            ? new double[0][]
            : SpectralAxes.of(i -> Partition.features(rule, codes.apply(i)), weights, clusters);
    Partition space = Partition.onAxes(rule, axes, clusters);
    double[][] places = sample.codes().stream().map(space::point).toArray(double[][]::new);
    Partition found =
        new Partition(
            rule,
            axes,
            KMeans.find(places, sample.weights(), clusters, seed, workers).centres(),
            1);
    // Codes hide some overlap, as they clip the rows beyond an atom. A mixture of many attributes
    // hides some too, as it takes them for independent. The less certain of the two counts.
    List<double[]> own = codesOfPoints();
    int[] start = own.stream().mapToInt(found::assign).toArray();
    double[][] mixed = new Mixture(points.get(), found.size()).trial(start).memberships();
    return found.withSpread(
        Math.max(
            Calibration.ofGaussians(found, sample),
            Calibration.nearestTo(mixed, found, own, points.get().weights())));
  }

  private Partition neighbours(Graph graph, int clusters) {
    Graph near = graph.nearest(sample.size() / clusters);
    int[] labels = near.cut(Spectrum.of(near, clusters, seed, workers).vectors(), seed, workers);
    double[][] scores =
        new CodeRegression(sample.codes(), sample.weights(), workers).separate(labels);
    Partition found = byScores(Assignment.NEIGHBOURS, scores);
    return found.withSpread(Calibration.byNeighbours(found, sample, near));
  }

  private Partition mixture(Partition start, int clusters) {
    Points scaled = points.get();
    List<double[]> own = codesOfPoints();
    List<int[]> starts = new ArrayList<>();
    starts.add(own.stream().mapToInt(start::assign).toArray());
    SplittableRandom random = new SplittableRandom(seed);
    for (int s = 0; s < RANDOM_STARTS; s++) {
      starts.add(random.ints(own.size(), 0, clusters).toArray());
    }
    double[][] logOdds = new Mixture(scaled, clusters).fit(starts).logOdds();
    List<double[]> features =
        own.stream().map(code -> Partition.features(Assignment.MIXTURE, code)).toList();
    return byScores(
        Assignment.MIXTURE, new CodeRegression(features, scaled.weights(), workers).fit(logOdds));
  }

  private List<double[]> codesOfPoints() {
    return Arrays.stream(points.get().indices()).mapToObj(codes).toList();
  }

  /** Numbers the clusters by their size, and drops those whose score wins no row. */
  private Partition byScores(Assignment rule, double[][] scores) {
    int[] labels = sample.labels(Partition.onAxes(rule, scores, scores.length));
    double[] sizes = new double[scores.length];
    IntStream.range(0, labels.length).forEach(i -> sizes[labels[i]] += sample.weights()[i]);
    double[][] kept =
        Arrays.stream(Vectors.descendingOrder(sizes))
            .filter(c -> sizes[c] > 0)
            .mapToObj(c -> scores[c])
            .toArray(double[][]::new);
    return Partition.onAxes(rule, kept, kept.length);
  }
}
