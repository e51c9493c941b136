package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.linalg.Pairing;
import cnsc.internal.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** The mean angle between found and planted materials, with and without -pure and -consensus. */
public final class Unmixing {
  private static final int BANDS = 100;
  private static final int SEEDS = 10;

  /**
   * A kind of scene. Shares are Dirichlet with this evenness, and none is above {@code mostShare}.
   * Values have a mean of 1 and Gaussian noise, or are Poisson counts with the same relative noise.
   */
  private record Scene(
      int materials, int rows, double evenness, double mostShare, double noise, boolean counts) {}

  private Unmixing() {}

  public static void main(String[] arguments) {
    System.out.println("Degrees: default, sparsity 0, pure");
    for (Scene scene :
        List.of(
            new Scene(5, 1000, 0.3, 1, 0.003, false),
            new Scene(5, 1000, 0.3, 1, 0.03, false),
            new Scene(4, 1000, 0.3, 1, 0.1, false),
            new Scene(4, 1000, 0.3, 1, 0.1, true),
            new Scene(3, 60, 0.3, 1, 0.03, false),
            new Scene(10, 1000, 0.1, 1, 0.03, false),
            new Scene(5, 1000, 1, 0.8, 0.003, false),
            new Scene(4, 1000, 1, 0.8, 0.03, false),
            new Scene(4, 1000, 1, 0.8, 0.1, false),
            new Scene(3, 60, 1, 0.8, 0.03, false))) {
      compare(
          scene,
          List.of(
              options -> options, options -> options.sparsity(0), options -> options.pure(true)));
    }
    System.out.println("Degrees: best of 10 starts, consensus");
    for (Scene scene :
        List.of(
            new Scene(5, 60, 0.3, 1, 0.2, true),
            new Scene(8, 100, 0.2, 1, 0.2, true),
            new Scene(5, 60, 0.3, 1, 0.1, false),
            new Scene(8, 100, 0.2, 1, 0.1, false),
            new Scene(5, 40, 0.3, 1, 0.3, false))) {
      compare(
          scene,
          List.of(
              options -> options.restarts(10), options -> options.restarts(10).consensus(true)));
    }
  }

  private static void compare(Scene scene, List<UnaryOperator<Options.Builder>> methods) {
    double[] angles = new double[methods.size()];
    for (int seed = 1; seed <= SEEDS; seed++) {
      RandomDataGenerator random = new RandomDataGenerator(new Well19937c(seed));
      double[][] materials =
          Stream.generate(() -> spectrum(random)).limit(scene.materials()).toArray(double[][]::new);
      Rows rows =
          Rows.of(
              Stream.generate(() -> mixture(scene, materials, random))
                  .limit(scene.rows())
                  .toArray(double[][]::new));
      for (int m = 0; m < angles.length; m++) {
        Options.Builder options =
            Options.builder()
                .atoms(materials.length)
                .loss(scene.counts() ? Options.Loss.KL : Options.Loss.SQUARED);
        angles[m] +=
            meanAngle(Cnsc.fit(rows, methods.get(m).apply(options).build()), materials) / SEEDS;
      }
    }
    Arrays.stream(angles).forEach(angle -> System.out.printf(Locale.ROOT, "%6.2f", angle));
    System.out.println("  " + scene);
  }

  /** Five peaks on a baseline, with a mean of 1. Two such spectra have a cosine of about 0.8. */
  private static double[] spectrum(RandomDataGenerator random) {
    double[] spectrum = new double[BANDS];
    Arrays.fill(spectrum, 0.2);
    for (int peak = 0; peak < 5; peak++) {
      double height = random.nextUniform(0, 1);
      double centre = random.nextUniform(0, BANDS);
      double width = random.nextUniform(3, 18);
      Arrays.setAll(
          spectrum, c -> spectrum[c] + height * Math.exp(-Math.pow((c - centre) / width, 2) / 2));
    }
    return MathArrays.normalizeArray(spectrum, BANDS);
  }

  /** One row, whose brightness is between a half and one and a half. */
  private static double[] mixture(Scene scene, double[][] materials, RandomDataGenerator random) {
    double[] shares;
    do {
      shares =
          MathArrays.normalizeArray(
              DoubleStream.generate(() -> random.nextGamma(scene.evenness(), 1))
                  .limit(materials.length)
                  .toArray(),
              1);
    } while (StatUtils.max(shares) > scene.mostShare());
    double[] means =
        MatrixUtils.createRealMatrix(materials)
            .preMultiply(MathArrays.scale(random.nextUniform(0.5, 1.5), shares));
    return Arrays.stream(means)
        .map(
            mean ->
                scene.counts()
                    ? random.nextPoisson(mean / Math.pow(scene.noise(), 2))
                    : Math.max(0, random.nextGaussian(mean, scene.noise())))
        .toArray();
  }

  private static double meanAngle(Model model, double[][] materials) {
    double[][] angles =
        Arrays.stream(materials)
            .map(
                material ->
                    IntStream.range(0, model.size())
                        .mapToDouble(
                            j ->
                                Math.toDegrees(
                                    Math.acos(
                                        Math.min(
                                            1,
                                            Vectors.cosine(material, model.atomInDataUnits(j))))))
                        .toArray())
            .toArray(double[][]::new);
    int[] partners = Pairing.of(angles);
    return IntStream.range(0, partners.length)
        .mapToDouble(j -> angles[partners[j]][j])
        .average()
        .orElseThrow();
  }
}
