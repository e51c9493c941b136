package cnsc.bench;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Rows;
import cnsc.Sweep;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;

/**
 * How often the sweep finds a planted number of atoms, from 3 to 12. The arguments are the first
 * seed, the number of trials, and the kinds of noise, which are all by default.
 */
public final class AtomCounts {
  private static final int ATTRIBUTES = 96;
  private static final double MOST_COSINE = 0.9;

  private enum Noise {
    /** Counts, under the loss KL. */
    POISSON_KL,
    /** Counts, with no loss given. */
    POISSON,
    /** A tenth of each row's mean value. */
    GAUSSIAN,
    /** One level for all rows, which is that of the smallest rows' values. */
    EVEN_GAUSSIAN
  }

  private AtomCounts() {}

  public static void main(String[] args) {
    int first = args.length > 0 ? Integer.parseInt(args[0]) : 1;
    int trials = args.length > 1 ? Integer.parseInt(args[1]) : 20;
    List<Noise> kinds = Arrays.stream(args).skip(2).map(Noise::valueOf).toList();
    for (Noise noise : kinds.isEmpty() ? List.of(Noise.values()) : kinds) {
      int[] misses =
          IntStream.range(0, trials)
              .map(t -> choice(3 + t % 10, noise, first + t) - (3 + t % 10))
              .toArray();
      System.out.printf(
          "%s: within 1 in %d of %d, off by %s; one atom without parts in %d of 5%n",
          noise,
          Arrays.stream(misses).filter(miss -> Math.abs(miss) <= 1).count(),
          trials,
          Arrays.toString(misses),
          IntStream.range(0, 5).filter(t -> choice(1, noise, first + t) == 1).count());
    }
  }

  private static int choice(int planted, Noise noise, int seed) {
    RandomDataGenerator random = new RandomDataGenerator(new Well19937c(seed));
    double[][] atoms = atoms(planted, random);
    double[][] rows = new double[random.nextInt(100, 200)][];
    Arrays.setAll(rows, i -> row(atoms, noise, random));
    Options.Loss loss = noise == Noise.POISSON_KL ? Options.Loss.KL : Options.Loss.AUTO;
    Sweep sweep = Cnsc.sweep(Rows.of(rows), Options.builder().loss(loss).threads(1).build());
    return sweep.choice();
  }

  /** Dense distributions: every fourth is nearly flat, and every third resembles the one before. */
  private static double[][] atoms(int count, RandomDataGenerator random) {
    double[][] atoms = new double[count][];
    // Each refused draw makes the next less flat and less alike, so that one is soon accepted.
    double likeness = 1;
    for (int j = 0; j < count; ) {
      double shape = j % 4 == 3 ? 4 * likeness : 0.4;
      double[] own = new double[ATTRIBUTES];
      Arrays.setAll(own, a -> random.nextGamma(shape, 1 / shape));
      double[] mixed =
          j % 3 == 2
              ? MathArrays.ebeAdd(own, MathArrays.scale(likeness * ATTRIBUTES, atoms[j - 1]))
              : own;
      if (Arrays.stream(atoms, 0, j).allMatch(a -> MathArrays.cosAngle(a, mixed) <= MOST_COSINE)) {
        atoms[j++] = MathArrays.normalizeArray(mixed, 1);
        likeness = 1;
      } else {
        likeness *= 0.95;
      }
    }
    return atoms;
  }

  /** A mix of about half of the atoms, with a sum of 100 to 100,000. */
  private static double[] row(double[][] atoms, Noise noise, RandomDataGenerator random) {
    double[] mix = new double[ATTRIBUTES];
    for (int j :
        random.nextPermutation(
            atoms.length, random.nextInt(atoms.length / 3 + 1, atoms.length / 2 + 1))) {
      mix = MathArrays.ebeAdd(mix, MathArrays.scale(random.nextExponential(1), atoms[j]));
    }
    double size = Math.pow(10, random.nextUniform(2, 5));
    return Arrays.stream(MathArrays.normalizeArray(mix, size))
        .map(
            mean ->
                switch (noise) {
                  case POISSON_KL, POISSON -> (double) random.nextPoisson(mean);
                  case GAUSSIAN -> random.nextGaussian(mean, 0.1 * size / ATTRIBUTES);
                  case EVEN_GAUSSIAN -> random.nextGaussian(mean, 1);
                })
        .toArray();
  }
}
