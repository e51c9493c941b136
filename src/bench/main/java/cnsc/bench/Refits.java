package cnsc.bench;

import cnsc.Atoms;
import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.util.MathArrays;

/**
 * Refits samples of 3 to 5 atoms on a catalogue, with no option. The arguments are the number of
 * samples, a catalogue with an atom in each column, or an empty text for a generated one, and a
 * seed.
 */
public final class Refits {
  private static final int ATOMS = 70;
  private static final int KINDS = 96;

  private Refits() {}

  public static void main(String[] arguments) throws IOException {
    RandomDataGenerator random =
        new RandomDataGenerator(
            new Well19937c(arguments.length > 2 ? Long.parseLong(arguments[2]) : 1));
    double[][] atoms =
        arguments.length > 1 && !arguments[1].isEmpty()
            ? read(Path.of(arguments[1]))
            : generate(random);
    System.out.println(
        "| Counts | False atoms a sample | Misassigned | Intervals that hold the amount | Seconds"
            + " |\n"
            + "|---|---|---|---|---|");
    for (int counts : new int[] {100, 2000, 50_000}) {
      measure(atoms, Integer.parseInt(arguments[0]), counts, random);
    }
  }

  private static void measure(
      double[][] atoms, int samples, int counts, RandomDataGenerator random) {
    double[][] amounts = new double[samples][atoms.length];
    for (double[] sample : amounts) {
      Arrays.stream(random.nextPermutation(atoms.length, random.nextInt(3, 5)))
          .forEach(j -> sample[j] = random.nextExponential(1));
      MathArrays.scaleInPlace(counts / StatUtils.sum(sample), sample);
    }
    double[][] rows = new BlockRealMatrix(amounts).multiply(new BlockRealMatrix(atoms)).getData();
    Arrays.stream(rows)
        .forEach(
            row -> Arrays.setAll(row, c -> row[c] > 0 ? (double) random.nextPoisson(row[c]) : 0));
    long start = System.nanoTime();
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.of(rows),
            Options.builder().dictionary(Atoms.of(List.of(), Rows.of(atoms))).build(),
            Progress.NONE);
    double seconds = (System.nanoTime() - start) / 1e9;
    double falseAtoms = 0;
    double misassigned = 0;
    SummaryStatistics held = new SummaryStatistics();
    for (int i = 0; i < samples; i++) {
      double[] code = fitted.code(i);
      double[][] ends = fitted.intervals(i);
      misassigned +=
          MathArrays.distance1(MathArrays.normalizeArray(code, counts), amounts[i]) / 2 / counts;
      for (int j = 0; j < code.length; j++) {
        falseAtoms += amounts[i][j] == 0 && code[j] > 0 ? 1 : 0;
        if (amounts[i][j] > 0) {
          held.addValue(ends[0][j] <= amounts[i][j] && amounts[i][j] <= ends[1][j] ? 1 : 0);
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %,d | %.2f | %.1f%% | %.1f%% | %.1f |%n",
        counts,
        falseAtoms / samples,
        100 * misassigned / samples,
        100 * held.getMean(),
        seconds);
  }

  /** Peaked atoms, every third of them half like an earlier one, and every tenth nearly flat. */
  private static double[][] generate(RandomDataGenerator random) {
    double[][] atoms = new double[ATOMS][];
    for (int j = 0; j < ATOMS; j++) {
      double shape = j % 10 == 0 ? 4 : random.nextUniform(0.1, 0.8);
      double[] own =
          MathArrays.normalizeArray(
              DoubleStream.generate(() -> random.nextGamma(shape, 1)).limit(KINDS).toArray(), 1);
      atoms[j] =
          j % 3 == 2
              ? MathArrays.scale(0.5, MathArrays.ebeAdd(own, atoms[random.nextInt(0, j - 1)]))
              : own;
    }
    return atoms;
  }

  /** Reads tab-separated columns under a header, after one column of names. */
  private static double[][] read(Path file) throws IOException {
    return new BlockRealMatrix(
            Files.readAllLines(file).stream()
                .skip(1)
                .map(
                    line ->
                        Arrays.stream(line.split("\t", -1))
                            .skip(1)
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                .toArray(double[][]::new))
        .transpose()
        .getData();
  }
}
