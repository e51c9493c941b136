package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Predicts held-out ratings of a planted table of rank 8. With a folder as its argument, it also
 * writes train.csv and test.csv there, for other tools.
 */
public final class Ratings {
  private static final int USERS = 100_000;
  private static final int ITEMS = 20_000;
  private static final int RANK = 8;
  private static final int PER_USER = 20;
  private static final double MEAN = 3;
  private static final double NOISE = 0.3;

  private final int[][] columns = new int[USERS][];
  private final double[][] values = new double[USERS][];

  /** One more rating of each user. */
  private final int[] heldItems = new int[USERS];

  private final double[] heldValues = new double[USERS];

  private Ratings() {
    Random random = new Random(1);
    double[][] items =
        Stream.generate(() -> random.doubles(RANK).toArray()).limit(ITEMS).toArray(double[][]::new);
    for (int u = 0; u < USERS; u++) {
      double[] taste = random.doubles(RANK, 0, 4 * MEAN / RANK).toArray();
      IntToDoubleFunction rating =
          item -> MathArrays.linearCombination(taste, items[item]) + NOISE * random.nextGaussian();
      int[] seen = random.ints(0, ITEMS).distinct().limit(PER_USER + 1).toArray();
      heldItems[u] = seen[0];
      heldValues[u] = rating.applyAsDouble(seen[0]);
      columns[u] = Arrays.stream(seen).skip(1).sorted().toArray();
      values[u] = Arrays.stream(columns[u]).mapToDouble(rating).toArray();
    }
  }

  public static void main(String[] arguments) throws IOException {
    Ratings ratings = new Ratings();
    if (arguments.length > 0) {
      ratings.write(Path.of(arguments[0]));
    }
    for (double sparsity : new double[] {0, 0.01}) {
      ratings.predict(sparsity);
    }
  }

  private void predict(double sparsity) {
    long start = System.nanoTime();
    Options options =
        Options.builder()
            .atoms(RANK)
            .sparsity(sparsity)
            .zeros(Options.Zeros.MISSING)
            .negative(Options.Negative.KEEP)
            .build();
    Encoding fitted =
        Cnsc.fitAndEncode(Rows.sparse(ITEMS, columns, values), options, Progress.NONE);
    double error =
        Math.sqrt(
            IntStream.range(0, USERS)
                .mapToDouble(u -> Math.pow(fitted.rebuilt(u, heldItems[u]) - heldValues[u], 2))
                .average()
                .orElseThrow());
    System.out.printf(
        Locale.ROOT,
        "-L %s: error %.4f after %d iterations, in %.1f s%n",
        sparsity,
        error,
        fitted.model().history().size(),
        (System.nanoTime() - start) / 1e9);
  }

  private void write(Path folder) throws IOException {
    Files.write(
        folder.resolve("train.csv"),
        IntStream.range(0, USERS)
            .boxed()
            .flatMap(
                u ->
                    IntStream.range(0, PER_USER)
                        .mapToObj(t -> u + "," + columns[u][t] + "," + (float) values[u][t]))
            .toList());
    Files.write(
        folder.resolve("test.csv"),
        IntStream.range(0, USERS)
            .mapToObj(u -> u + "," + heldItems[u] + "," + (float) heldValues[u])
            .toList());
  }
}
