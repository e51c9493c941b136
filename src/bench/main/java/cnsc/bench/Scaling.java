package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.internal.weka.Coder;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import weka.core.Environment;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** Threads, single rows, and time and memory by size. The argument is the kit's folder. */
public final class Scaling {
  private static final List<Planted> SHAPES =
      List.of(
          new Planted(5_000, 500, 1),
          new Planted(50_000, 500, 1),
          new Planted(5_000, 5_000, 1),
          new Planted(200, 12_000, 1),
          new Planted(10_000, 20_000, 0.01),
          new Planted(100_000, 20_000, 0.001),
          new Planted(100_000, 20_000, 0.01));

  private Scaling() {}

  public static void main(String[] arguments) throws Exception {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    Instances fashion = sets.load("fashion");
    threads("fashion", fashion, 5);
    singleRows(fashion);
    threads("coil100", sets.load("coil100"), 3);
    threads("150 x 10", new Planted(150, 10, 1).instances(), 101);

    System.out.println(
        "\n| Rows | Attributes | Nonzero | Seconds | Peak MB | MB of floats or nonzeros |");
    for (Planted shape : SHAPES) {
      Instances data = shape.instances();
      long values = data.stream().mapToLong(Instance::numValues).sum();
      System.out.printf(
          Locale.ROOT,
          "| %,d | %,d | %.1f%% | %.2f | %.0f | %.0f |%n",
          shape.rows(),
          shape.columns(),
          100.0 * values / shape.rows() / shape.columns(),
          Stopwatch.median(3, () -> fit(data, 0)),
          Stopwatch.peakMegabytes(() -> fit(data, 0)),
          values * (shape.density() == 1 ? 4.0 : 8.0) / (1 << 20));
    }
  }

  private static void threads(String name, Instances data, int runs) throws Exception {
    Stopwatch.median(runs, () -> fit(data, 2));
    // In turns, so that the compiler and the machine's other work favour neither.
    DescriptiveStatistics single = new DescriptiveStatistics();
    DescriptiveStatistics pair = new DescriptiveStatistics();
    for (int run = 0; run < runs; run++) {
      single.addValue(Stopwatch.seconds(() -> fit(data, 1)));
      pair.addValue(Stopwatch.seconds(() -> fit(data, 2)));
    }
    double one = single.getPercentile(50);
    double two = pair.getPercentile(50);
    System.out.printf(
        Locale.ROOT,
        "%s: %.4f s on one thread, %.4f s on two, %.2f times as fast%n",
        name,
        one,
        two,
        one / two);
  }

  private static void singleRows(Instances data) throws Exception {
    CNSC filter = fit(data, 1);
    Model model =
        Cnsc.fit(
            Selection.numeric(data, "first-last", false).rows(data),
            Options.builder().atoms(25).scale(Options.Scale.NONE).sparsity(0).build());
    Coder batch =
        new Coder(model, data, new FilterJob(filter.optionTexts(), Environment.getSystemWide()));
    double together = Stopwatch.median(3, () -> batch.encode(data, batch.header()));
    double alone = Stopwatch.median(3, () -> Filter.useFilter(data, filter));
    System.out.printf(
        Locale.ROOT,
        "A row: %.1f us by input(), %.1f us in a batch on one thread%n",
        1e6 * alone / data.size(),
        1e6 * together / data.size());
  }

  private static CNSC fit(Instances data, int threads) throws Exception {
    CNSC filter = new CNSC();
    filter.setScale(Options.Scale.NONE);
    filter.setSparsity(0);
    filter.setNumExecutionSlots(threads);
    filter.setInputFormat(data);
    Filter.useFilter(data, filter);
    return filter;
  }
}
