package cnsc.bench;

import cnsc.Classifier;
import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Times the reasons for 1,000 rows of 30 attributes, under a classifier of 3,000 atoms. */
public final class Explanations {
  private static final int ATTRIBUTES = 30;
  private static final int ATOMS_PER_CLASS = 1500;

  private Explanations() {}

  public static void main(String[] arguments) throws Exception {
    Random random = new Random(1);
    double[][] training = rows(8000, random);
    int[] labels =
        Arrays.stream(training).mapToInt(row -> row[0] * row[1] + row[2] > 0 ? 1 : 0).toArray();
    Options options = Options.builder().atoms(ATOMS_PER_CLASS).build();
    Classifier classifier =
        Cnsc.classifier(Rows.of(training), labels, List.of("a", "b"), options, Progress.NONE);
    Rows asked = Rows.of(rows(1000, random));

    Duration before = processorTime();
    double seconds = Stopwatch.seconds(() -> classifier.explain(asked, 0));
    System.out.printf(
        Locale.ROOT,
        "%d atoms: explained in %.2f s, with %.2f s of processor time%n",
        classifier.size(),
        seconds,
        processorTime().minus(before).toMillis() / 1e3);
  }

  private static double[][] rows(int count, Random random) {
    double[][] rows = new double[count][ATTRIBUTES];
    Arrays.stream(rows).forEach(row -> Arrays.setAll(row, a -> random.nextGaussian()));
    return rows;
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
