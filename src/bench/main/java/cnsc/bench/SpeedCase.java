package cnsc.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.math3.stat.StatUtils;
import weka.core.Instances;
import weka.core.WekaPackageClassLoaderManager;
import weka.core.WekaPackageManager;
import weka.filters.Filter;

/**
 * Times the installed filter. The arguments are the kit's folder, a data set, the atoms, the
 * sparsity, the fits that warm the JVM and the seeds. It prints the first fit's seconds, the median
 * of the seeds', and each seed's loss.
 */
public final class SpeedCase {
  private static final String FILTER = "weka.filters.unsupervised.attribute.CNSC";

  private record Run(double seconds, Instances codes, Filter filter) {}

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
        .measure(Integer.parseInt(arguments[4]), Integer.parseInt(arguments[5]));
  }

  private void measure(int warmFits, int seeds) throws Exception {
    double first = run(0).seconds();
    for (int fit = 1; fit < warmFits; fit++) {
      run(-fit);
    }
    List<Run> runs = new ArrayList<>();
    for (int seed = 1; seed <= seeds; seed++) {
      runs.add(run(seed));
    }
    StringJoiner line =
        new StringJoiner("\t")
            .add(String.valueOf(first))
            .add(
                String.valueOf(
                    StatUtils.percentile(runs.stream().mapToDouble(Run::seconds).toArray(), 50)));
    for (Run run : runs) {
      line.add(
          String.valueOf(
              TrueLoss.of(data, run.codes(), atomsOf(run.filter()), Double.parseDouble(sparsity))));
    }
    System.out.println(line);
  }

  private Run run(int seed) throws Exception {
    Filter filter = (Filter) WekaPackageClassLoaderManager.objectForName(FILTER);
    filter.setOptions(
        new String[] {"-N", atoms, "-L", sparsity, "-S", "" + seed, "-scale", "none"});
    long start = System.nanoTime();
    filter.setInputFormat(data);
    Instances codes = Filter.useFilter(data, filter);
    return new Run((System.nanoTime() - start) / 1e9, codes, filter);
  }

  /** By reflection, since the package's classes have a class loader of their own. */
  private static double[][] atomsOf(Filter filter) throws ReflectiveOperationException {
    Optional<?> fitted = (Optional<?>) filter.getClass().getMethod("fitted").invoke(filter);
    Object model = fitted.orElseThrow();
    return (double[][]) model.getClass().getMethod("atoms").invoke(model);
  }
}
