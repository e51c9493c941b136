package cnsc.bench;

import cnsc.internal.weka.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import weka.core.Instances;

/**
 * Reruns the experiments of Wang and Li's paper and poster. The arguments are the kit's folder, a
 * folder for the figures, and the data sets to run if not all.
 */
public final class Papers {
  private static final List<String> BOTH = List.of("kd", "kn");
  private static final List<Integer> FINE = List.of(50, 100, 200, 400, 500, 1000);
  private static final List<Integer> COARSE = List.of(50, 200, 500, 1000);
  private static final List<Integer> FEW = List.of(50, 500, 1000);
  private static final List<String> POSTER_SOLVERS =
      List.of("multiplicative", "active-set", "projected-gradient");

  private Papers() {}

  private static List<Experiment> experiments() {
    List<Experiment> all = new ArrayList<>();
    all.add(new Experiment("yale", "lars", 25, 0.05, List.of("kd"), FINE, 10));
    all.add(new Experiment("yaleb", "lars", 25, 0.05, BOTH, FINE, 10));
    all.add(new Experiment("pie", "lars", 25, 0.05, BOTH, COARSE, 2));
    all.add(new Experiment("secstr", "lars", 100, 0.05, List.of("kn"), FEW, 2));
    all.add(new Experiment("coil100", "lars", 25, 0.05, BOTH, COARSE, 2));
    // The poster does not state its number of atoms; the lung samples have five classes.
    POSTER_SOLVERS.forEach(
        solver -> all.add(new Experiment("lung1543", solver, 5, 0, BOTH, FINE, 10)));
    POSTER_SOLVERS.forEach(
        solver -> all.add(new Experiment("coil100", solver, 25, 0, BOTH, FEW, 1)));
    return all;
  }

  public static void main(String[] arguments) throws IOException {
    DataSets sets = new DataSets(Path.of(arguments[0]));
    Path figures = Files.createDirectories(Path.of(arguments[1]));
    List<String> wanted = List.of(arguments).subList(2, arguments.length);
    List<Experiment> experiments =
        experiments().stream().filter(e -> wanted.isEmpty() || wanted.contains(e.data())).toList();
    List<Experiment.Result> results = new ArrayList<>();
    System.out.println("data\tsolver\tk\tloss\trelative\tdeviation\tnonzero\tms an iteration");
    try (ProgressBar progress =
        new ProgressBar("Fits", experiments.stream().mapToInt(Experiment::trials).sum())) {
      for (Experiment experiment : experiments) {
        Instances data = sets.load(experiment.data());
        Experiment.Result result =
            experiment.run(Selection.numeric(data, "first-last", false).table(data), progress);
        print(result, "none", List.of(result.whole()));
        result.projected().forEach((k, trials) -> print(result, k.toString(), trials));
        print(result, "adaptive", List.of(result.adaptive()));
        results.add(result);
        PaperFigures.save(results, figures);
      }
    }
  }

  private static void print(Experiment.Result result, String label, List<Trial> trials) {
    Function<ToDoubleFunction<Trial>, DescriptiveStatistics> over =
        measure -> new DescriptiveStatistics(trials.stream().mapToDouble(measure).toArray());
    System.out.printf(
        Locale.ROOT,
        "%s\t%s\t%s\t%.5f\t%.3f\t%.3f\t%.3f\t%.2f%n",
        result.experiment().data(),
        result.experiment().solver(),
        label,
        over.apply(Trial::loss).getMean(),
        over.apply(result::relativeLoss).getMean(),
        over.apply(result::relativeLoss).getStandardDeviation(),
        over.apply(Trial::density).getMean(),
        over.apply(Trial::milliseconds).getMean());
  }
}
