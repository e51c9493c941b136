package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import weka.core.Instance;

/**
 * Feeds fashion in ten parts, shuffled and sorted by class, and compares the loss on all rows with
 * one fit's. The argument is the kit's folder.
 */
public final class Updates {
  private static final int PARTS = 10;
  private static final Options.Builder OPTIONS =
      Options.builder().atoms(25).scale(Options.Scale.NONE).sparsity(0);

  private Updates() {}

  public static void main(String[] arguments) throws Exception {
    double[][] all =
        new DataSets(Path.of(arguments[0]))
            .load("fashion").stream().map(Instance::toDoubleArray).toArray(double[][]::new);
    byte[] classes = DataSets.fashionClasses();
    double whole = Cnsc.fit(Rows.of(all), OPTIONS.build()).loss();
    feed("shuffled", all, whole);
    feed(
        "sorted",
        IntStream.range(0, all.length)
            .boxed()
            .sorted(Comparator.comparing(i -> classes[i]))
            .map(i -> all[i])
            .toArray(double[][]::new),
        whole);
  }

  private static void feed(String order, double[][] all, double whole) {
    int size = all.length / PARTS;
    Model model = Cnsc.fit(Rows.of(Arrays.copyOf(all, size)), OPTIONS.build());
    StringBuilder seconds = new StringBuilder();
    for (int part = 1; part < PARTS; part++) {
      long start = System.nanoTime();
      model =
          Cnsc.update(
              model,
              Rows.of(Arrays.copyOfRange(all, part * size, (part + 1) * size)),
              0,
              0,
              Progress.NONE);
      seconds.append(String.format(Locale.ROOT, " %.1f", (System.nanoTime() - start) / 1e9));
    }
    double loss =
        Cnsc.fit(
                Rows.of(all),
                Options.builder().sparsity(0).initialAtoms(model.atoms()).iterations(0).build())
            .loss();
    System.out.printf(
        Locale.ROOT,
        "%s: %.5f, or %.3f times one fit's loss; seconds:%s%n",
        order,
        loss,
        loss / whole,
        seconds);
  }
}
