package cnsc.bench;

import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.PrincipalComponents;

/** Times Weka's PrincipalComponents, given the kit's folder, a data set and the most seconds. */
public final class Pca {
  private Pca() {}

  public static void main(String[] arguments) throws Exception {
    Instances data = new DataSets(Path.of(arguments[0])).load(arguments[1]);
    FutureTask<Double> job =
        new FutureTask<>(
            () ->
                Stopwatch.seconds(
                    () -> {
                      Filter filter = filter(25);
                      filter.setInputFormat(data);
                      return Filter.useFilter(data, filter);
                    }));
    Thread thread = new Thread(job);
    thread.setDaemon(true);
    thread.start();
    try {
      System.out.printf(
          Locale.ROOT,
          "%s: %.1f s%n",
          arguments[1],
          job.get(Long.parseLong(arguments[2]), TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      System.out.println(arguments[1] + ": over " + arguments[2] + " s");
    }
  }

  /** So many components of the centred data. */
  static Filter filter(int width) {
    PrincipalComponents filter = new PrincipalComponents();
    filter.setCenterData(true);
    filter.setVarianceCovered(1);
    filter.setMaximumAttributes(width);
    return filter;
  }
}
