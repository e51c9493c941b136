package cnsc.bench;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.WekaPackageClassLoaderManager;
import weka.core.WekaPackageManager;
import weka.filters.Filter;

/**
 * Times the installed filter on the kit's speed cases. The arguments are the kit's folder, then the
 * cases to run, as {@code pie} or {@code pie:0.05}. The property {@code options} adds options.
 */
public final class Speed {
  private static final String FILTER = "weka.filters.unsupervised.attribute.CNSC";
  private static final int SEEDS = 3;

  private record Case(String name, String atoms, String sparsity, double target) {}

  private record Run(double seconds, Instances codes, String summary) {}

  private Speed() {}

  public static void main(String[] arguments) throws Exception {
    WekaPackageManager.loadPackages(false, false, false);
    Path kit = Path.of(arguments[0]);
    List<String> wanted = List.of(arguments).subList(1, arguments.length);
    System.out.println(
        "case\tsparsity\tfirst s\tmedian s\tworst loss\ttarget\treached\tcompression");
    List<String> lines = Files.readAllLines(kit.resolve("bench/cases.tsv"));
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\t", -1);
      Case next = new Case(cells[0], cells[1], cells[2], Double.parseDouble(cells[4]));
      if (wanted.isEmpty()
          || wanted.contains(next.name())
          || wanted.contains(next.name() + ":" + next.sparsity())) {
        measure(next, new DataSets(kit).load(next.name()));
      }
    }
  }

  private static void measure(Case next, Instances data) throws Exception {
    Run first = run(next, data, 0);
    double[] seconds = new double[SEEDS];
    for (int seed = 1; seed <= SEEDS; seed++) {
      seconds[seed - 1] = run(next, data, seed).seconds();
    }
    Arrays.sort(seconds);
    double worst = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
      worst = Math.max(worst, loss(next, data, seed));
    }
    System.out.printf(
        Locale.ROOT,
        "%s\t%s\t%.3f\t%.3f\t%.6f\t%.6f\t%s\t%s%n",
        next.name(),
        next.sparsity(),
        first.seconds(),
        seconds[SEEDS / 2],
        worst,
        next.target(),
        worst <= next.target() ? "yes" : "NO",
        first.summary().replaceAll("(?s).*Compression: *([^\n]*).*", "$1"));
  }

  /** One seed has one result, so an untimed repeat gives the timed run's atoms. */
  private static double loss(Case next, Instances data, int seed) throws Exception {
    Path atoms = Files.createTempFile("atoms", ".arff");
    try {
      Run repeat = run(next, data, seed, "-export-atoms", atoms.toString(), "-overwrite");
      return TrueLoss.of(
          data,
          repeat.codes(),
          new Instances(new StringReader(Files.readString(atoms))),
          Double.parseDouble(next.sparsity()));
    } finally {
      Files.delete(atoms);
    }
  }

  private static Run run(Case next, Instances data, int seed, String... more) throws Exception {
    List<String> options =
        new ArrayList<>(List.of("-N", next.atoms(), "-L", next.sparsity(), "-S", "" + seed));
    options.addAll(List.of(Utils.splitOptions(System.getProperty("options", ""))));
    options.addAll(List.of(more));
    Filter filter = (Filter) WekaPackageClassLoaderManager.objectForName(FILTER);
    filter.setOptions(options.toArray(String[]::new));
    long start = System.nanoTime();
    filter.setInputFormat(data);
    Instances codes = Filter.useFilter(data, filter);
    return new Run((System.nanoTime() - start) / 1e9, codes, filter.toString());
  }
}
