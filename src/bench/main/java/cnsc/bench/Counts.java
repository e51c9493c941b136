package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.nio.file.Path;
import java.util.Locale;
import weka.core.Instances;

/**
 * Times fits under the loss kl. The arguments are the kit's folder, then pairs of a data set and
 * its atoms.
 */
public final class Counts {
  private Counts() {}

  public static void main(String[] arguments) throws Exception {
    for (int a = 1; a + 1 < arguments.length; a += 2) {
      Instances data = new DataSets(Path.of(arguments[0])).arff(arguments[a]);
      Rows rows = DataSets.rows(data);
      Options options =
          Options.builder().loss(Options.Loss.KL).atoms(Integer.parseInt(arguments[a + 1])).build();
      Model model = Cnsc.fit(rows, options);
      System.out.printf(
          Locale.ROOT,
          "%s: relative deviance %.5f after %d iterations, in %.2f s%n",
          arguments[a],
          model.loss(),
          model.history().size(),
          Stopwatch.seconds(() -> Cnsc.fit(rows, options)));
    }
  }
}
