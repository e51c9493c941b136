package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import weka.core.Instances;

/**
 * Fits yaleb with 30% of its values hidden, and scores the atoms on all. The argument is the kit's
 * folder.
 */
public final class Missing {
  private Missing() {}

  public static void main(String[] arguments) throws Exception {
    Instances data = new DataSets(Path.of(arguments[0])).load("yaleb");
    double[][] all =
        data.stream()
            .map(row -> Arrays.copyOf(row.toDoubleArray(), data.classIndex()))
            .toArray(double[][]::new);
    Random random = new Random(1);
    double[][] gappy =
        Arrays.stream(all)
            .map(
                row ->
                    Arrays.stream(row)
                        .map(x -> random.nextDouble() < 0.3 ? Double.NaN : x)
                        .toArray())
            .toArray(double[][]::new);
    for (double sparsity : new double[] {0, 0.01, 0.05}) {
      Options options = Options.builder().sparsity(sparsity).build();
      Model whole = Cnsc.fit(Rows.of(all), options);
      Options scoring =
          Options.builder()
              .sparsity(sparsity)
              .initialAtoms(Cnsc.fit(Rows.of(gappy), options).atoms())
              .iterations(0)
              .build();
      System.out.printf(
          Locale.ROOT,
          "-L %s: %.3f times the loss; %.2f s against %.2f s%n",
          sparsity,
          Cnsc.fit(Rows.of(all), scoring).loss() / whole.loss(),
          Stopwatch.median(9, () -> Cnsc.fit(Rows.of(gappy), options)),
          Stopwatch.median(9, () -> Cnsc.fit(Rows.of(all), options)));
    }
  }
}
