package cnsc.bench;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import weka.core.Instances;
import weka.core.WekaPackageClassLoaderManager;
import weka.core.WekaPackageManager;
import weka.filters.Filter;

/**
 * Times the installed filter, given the kit's folder, a data set, the atoms and the sparsity. It
 * prints the first fit's seconds, the median of the next three, their worst loss and the
 * compression.
 */
public final class SpeedCase {
  private static final String FILTER = "weka.filters.unsupervised.attribute.CNSC";
  private static final int SEEDS = 3;

  private record Run(double seconds, Instances codes, String summary) {}

  private final Instances data;
  private final String atoms;
  private final String sparsity;

  private SpeedCase(Instances data, String atoms, String sparsity) {
    this.data = data;
    this.atoms = atoms;
    this.sparsity = sparsity;
  }

  public static void main(String[] arguments) throws Exception {
    WekaPackageManager.loadPackages(false, false, false);
    new SpeedCase(
            new DataSets(Path.of(arguments[0])).load(arguments[1]), arguments[2], arguments[3])
        .measure();
  }

  private void measure() throws Exception {
    double first = run(0).seconds();
    DescriptiveStatistics seconds = new DescriptiveStatistics();
    for (int seed = 1; seed <= SEEDS; seed++) {
      seconds.addValue(run(seed).seconds());
    }
    // One seed has one result, so an untimed repeat gives the timed run's atoms.
    double worst = 0;
    String summary = "";
    Path file = Files.createTempFile("atoms", ".arff");
    for (int seed = 1; seed <= SEEDS; seed++) {
      Run repeat = run(seed, "-export-atoms", file.toString(), "-overwrite");
      Instances exported = new Instances(new StringReader(Files.readString(file)));
      worst =
          Math.max(
              worst, TrueLoss.of(data, repeat.codes(), exported, Double.parseDouble(sparsity)));
      summary = repeat.summary();
    }
    Files.delete(file);
    System.out.printf(
        Locale.ROOT,
        "%.2f\t%.3f\t%.6f\t%s%n",
        first,
        seconds.getPercentile(50),
        worst,
        summary.replaceAll("(?s).*Compression: *([^\n]*).*", "$1"));
  }

  private Run run(int seed, String... more) throws Exception {
    Filter filter = (Filter) WekaPackageClassLoaderManager.objectForName(FILTER);
    filter.setOptions(
        Stream.concat(Stream.of("-N", atoms, "-L", sparsity, "-S", "" + seed), Stream.of(more))
            .toArray(String[]::new));
    long start = System.nanoTime();
    filter.setInputFormat(data);
    Instances codes = Filter.useFilter(data, filter);
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Run(seconds, codes, more.length > 0 ? filter.toString() : "");
  }
}
