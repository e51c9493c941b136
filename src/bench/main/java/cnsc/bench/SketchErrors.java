package cnsc.bench;

import static java.util.Objects.requireNonNull;

import cnsc.internal.weka.Nonzeros;
import cnsc.internal.weka.Selection;
import cnsc.sketch.CompressedCounter;
import cnsc.sketch.MinHashSketch;
import cnsc.sketch.SampleSketch;
import cnsc.sketch.StableSketch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.util.MathArrays;
import weka.core.Instances;

/**
 * Each sketch's error against its size, on the word counts of 20newsgroups. The argument is the
 * kit's folder.
 */
public final class SketchErrors {
  private static final int[] SIZES = {16, 64, 256, 1000};
  private static final int TRIALS = 200;
  private static final int FEWEST_WORDS = 300;

  private interface Estimator {
    double of(int size, int trial);
  }

  private final List<Nonzeros> documents;
  private final List<Nonzeros> longOnes;
  private final int width;

  private SketchErrors(Instances data) {
    Selection words = Selection.numeric(data, "first-last", false);
    width = words.width();
    documents = data.stream().map(row -> Nonzeros.of(words, row, "a row")).toList();
    longOnes = documents.stream().filter(row -> row.columns().length >= FEWEST_WORDS).toList();
  }

  public static void main(String[] arguments) throws IOException {
    SketchErrors bench = new SketchErrors(new DataSets(Path.of(arguments[0])).arff("20newsgroups"));
    System.out.println(
        bench.longOnes.size()
            + " long documents; median relative error at sizes "
            + Arrays.toString(SIZES));
    bench.projections();
    bench.samples();
    bench.hashes();
    bench.oneBit();
    bench.entropy();
  }

  private void projections() {
    for (double p : new double[] {0.5, 1, 2, 4, 6}) {
      report(
          "stable, l" + p,
          (size, trial) -> {
            StableSketch sketch = new StableSketch(p, size, trial);
            return sketch.distance(project(sketch, trial), project(sketch, trial + 1));
          },
          trial -> exact(trial, (x, y) -> Math.pow(Math.abs(x - y), p)));
    }
    report(
        "normal, inner product",
        (size, trial) -> {
          StableSketch sketch = new StableSketch(2, size, trial);
          return sketch.innerProduct(project(sketch, trial), project(sketch, trial + 1));
        },
        trial -> exact(trial, (x, y) -> x * y));
  }

  private void samples() {
    Map<String, DoubleBinaryOperator> terms =
        new TreeMap<>(
            Map.of(
                "inner product",
                (x, y) -> x * y,
                "l1",
                (x, y) -> Math.abs(x - y),
                "l2",
                (x, y) -> (x - y) * (x - y),
                "chi-square",
                (x, y) -> (x - y) * (x - y) / (x + y),
                "Hamming",
                (x, y) -> x == y ? 0 : 1));
    terms.forEach(
        (name, term) ->
            report(
                "CRS, " + name,
                (size, trial) -> sum(size, trial, term),
                trial -> exact(trial, term)));
    Estimator association =
        (size, trial) -> {
          SampleSketch sketch = new SampleSketch(width, size, trial);
          return sketch.association(
              sample(sketch, trial), sample(sketch, trial + 1), sample(sketch, trial + 2));
        };
    report("CRS, three-way", association, trial -> association.of(width, trial));
    // An index and a value take the room of two projections.
    for (String name : List.of("inner product", "l2")) {
      DoubleBinaryOperator term = requireNonNull(terms.get(name));
      report(
          "CRS at half the size, " + name,
          (size, trial) -> sum(size / 2, trial, term),
          trial -> exact(trial, term));
    }
  }

  private void hashes() {
    for (int bits : new int[] {1, 4, 64}) {
      report(
          bits + " bits, resemblance",
          (size, trial) -> {
            MinHashSketch sketch = new MinHashSketch(bits, size, trial);
            return sketch.resemblance(
                sketch.of(document(trial).columns()), sketch.of(document(trial + 1).columns()));
          },
          trial -> resemblance(trial, 2));
    }
    report(
        "4 bits, three-way",
        (size, trial) -> {
          MinHashSketch sketch = new MinHashSketch(4, size, trial);
          return sketch.resemblance(
              sketch.of(document(trial).columns()),
              sketch.of(document(trial + 1).columns()),
              sketch.of(document(trial + 2).columns()));
        },
        trial -> resemblance(trial, 3));
  }

  /** The first and the last three quarters of a document's words have the resemblance 0.5. */
  private void oneBit() {
    long[] first = Arrays.copyOfRange(document(0).columns(), 0, 3 * FEWEST_WORDS / 4);
    long[] last = Arrays.copyOfRange(document(0).columns(), FEWEST_WORDS / 4, FEWEST_WORDS);
    IntToDoubleFunction variance =
        bits ->
            StatUtils.variance(
                LongStream.range(0, 50_000)
                    .parallel()
                    .mapToObj(seed -> new MinHashSketch(bits, 64, seed))
                    .mapToDouble(sketch -> sketch.resemblance(sketch.of(first), sketch.of(last)))
                    .toArray());
    System.out.printf(
        Locale.ROOT,
        "At equal variance, one bit takes %.1f times less room than 64%n",
        64 * variance.applyAsDouble(64) / variance.applyAsDouble(1));
  }

  private void entropy() {
    double[] counts = new double[width];
    documents.forEach(
        row ->
            IntStream.range(0, row.columns().length)
                .forEach(t -> counts[(int) row.columns()[t]] += row.values()[t]));
    double exact =
        Arrays.stream(MathArrays.normalizeArray(counts, 1))
            .filter(share -> share > 0)
            .map(share -> -share * Math.log(share))
            .sum();
    for (int size : SIZES) {
      DescriptiveStatistics errors =
          new DescriptiveStatistics(
              IntStream.range(0, 10)
                  .parallel()
                  .mapToDouble(
                      seed -> {
                        CompressedCounter counter = new CompressedCounter(0.999, size, seed);
                        IntStream.range(0, width)
                            .forEach(word -> counter.add("word" + word, counts[word]));
                        return 100 * Math.abs(counter.entropy() / exact - 1);
                      })
                  .toArray());
      System.out.printf(
          Locale.ROOT,
          "Entropy %.3f, %d counters: median error %.1f%%, worst of ten %.1f%%%n",
          exact,
          size,
          errors.getPercentile(50),
          errors.getMax());
    }
  }

  private static void report(String name, Estimator estimator, IntToDoubleFunction exact) {
    StringBuilder line = new StringBuilder("| " + name + " |");
    for (int size : SIZES) {
      double[] errors =
          IntStream.range(0, TRIALS)
              .parallel()
              .mapToDouble(
                  trial -> Math.abs(estimator.of(size, trial) / exact.applyAsDouble(trial) - 1))
              .filter(Double::isFinite)
              .toArray();
      line.append(String.format(Locale.ROOT, " %.0f%% |", 100 * StatUtils.percentile(errors, 50)));
    }
    System.out.println(line);
  }

  private Nonzeros document(int index) {
    return longOnes.get(index % longOnes.size());
  }

  private double[] project(StableSketch sketch, int index) {
    return sketch.of(document(index).columns(), document(index).values());
  }

  private SampleSketch.Sample sample(SampleSketch sketch, int index) {
    return sketch.of(document(index).columns(), document(index).values());
  }

  private double sum(int size, int trial, DoubleBinaryOperator term) {
    SampleSketch sketch = new SampleSketch(width, size, trial);
    return sketch.sum(sample(sketch, trial), sample(sketch, trial + 1), term);
  }

  /** A sample that keeps every nonzero is the row itself. */
  private double exact(int trial, DoubleBinaryOperator term) {
    return sum(width, trial, term);
  }

  private double resemblance(int trial, int sets) {
    Map<Long, Long> holders =
        IntStream.range(trial, trial + sets)
            .mapToObj(this::document)
            .flatMapToLong(row -> Arrays.stream(row.columns()))
            .boxed()
            .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
    return (double) Collections.frequency(holders.values(), (long) sets) / holders.size();
  }
}
