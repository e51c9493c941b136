package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Times fits under the loss kl: by their own stopping rule, and with the fewest iterations that
 * reach a target. The arguments are the kit's folder, then for each data set its name, atoms and
 * target.
 */
public final class Counts {
  private static final int RUNS = 3;

  private Counts() {}

  public static void main(String[] arguments) throws Exception {
    for (int a = 1; a + 2 < arguments.length; a += 3) {
      Rows rows = DataSets.rows(new DataSets(Path.of(arguments[0])).arff(arguments[a]));
      Options.Builder options =
          Options.builder().loss(Options.Loss.KL).atoms(Integer.parseInt(arguments[a + 1]));
      int most = report(arguments[a], rows, options.build());
      int fewest = 1;
      while (fewest < most
          && Cnsc.fit(rows, options.iterations(fewest).build()).loss()
              > Double.parseDouble(arguments[a + 2])) {
        fewest++;
      }
      report(arguments[a], rows, options.iterations(fewest).build());
    }
  }

  /** Returns the number of iterations. */
  private static int report(String name, Rows rows, Options options) throws Exception {
    Model model = Cnsc.fit(rows, options);
    System.out.printf(
        Locale.ROOT,
        "%s: relative deviance %.5f after %d iterations, in %.2f s%n",
        name,
        model.loss(),
        model.history().size(),
        Stopwatch.median(RUNS, () -> Cnsc.fit(rows, options)));
    return model.history().size();
  }
}
