package cnsc.internal.weka.steady;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.RandomGeneratorFactory;

/**
 * The kinds of generated data. In each, a row mixes three parts, and its group is the part that it
 * has most of. A value depends only on the seed, its row and its column, so a table with one more
 * row or column contains the smaller one.
 */
enum Kind {
  /** Measurements of several levels and units, behind three sums of money that tell nothing. */
  MIXED(18),
  /** Measurements of one kind, in which the groups differ by their level alone. */
  LEVELS(30),
  /** Attributes with three labels. */
  NOMINAL(20),
  /** Common and rare words, in documents whose lengths differ up to eightfold. */
  COUNTS(300),
  /** Overlapping peaks on a baseline. */
  SPECTRA(80),
  /** Grey pictures, ten pixels wide, of three blobs. */
  IMAGES(100),
  /** Answers from 1 to 5, of which a fifth are missing. */
  RATINGS(20);

  static final int GROUPS = 3;

  final int usualWidth;

  Kind(int usualWidth) {
    this.usualWidth = usualWidth;
  }

  /** Whether a row's expected values are a sum of the parts, so that it can be refitted on them. */
  boolean addsUp() {
    return this == COUNTS || this == SPECTRA || this == IMAGES;
  }

  /** The rows from {@code first} on. The peaks and blobs lie within {@code extent} columns. */
  Sheet draw(int first, int rows, int width, int extent, long seed) {
    double[][] parts = new double[GROUPS][width];
    for (int c = 0; c < width; c++) {
      Random ofColumn = random(seed, -1 - c);
      for (int g = 0; g < GROUPS; g++) {
        parts[g][c] = part(g, c, extent, ofColumn);
      }
    }
    double[][] shares = new double[rows][];
    double[] amounts = new double[rows];
    double[][] values = new double[rows][width];
    for (int i = 0; i < rows; i++) {
      Random ofRow = random(seed, first + i);
      double[] own = shares((first + i) % GROUPS, ofRow);
      double size = ofRow.nextDouble();
      for (int c = 0; c < width; c++) {
        int column = c;
        double mix = IntStream.range(0, GROUPS).mapToDouble(g -> own[g] * parts[g][column]).sum();
        values[i][c] = value(mix, size, c, ofRow);
      }
      shares[i] = own;
      amounts[i] = this == SPECTRA ? size : own[0];
    }
    return new Sheet(this, values, shares, amounts, parts, IntStream.range(0, width).toArray());
  }

  private double[] shares(int group, Random random) {
    double[] shares = random.doubles(GROUPS, 0, this == LEVELS ? 0.01 : 0.15).toArray();
    shares[group] += 1 - Arrays.stream(shares).sum();
    return shares;
  }

  private double part(int group, int column, int extent, Random random) {
    double place = (double) column / extent;
    return switch (this) {
      case MIXED, NOMINAL, RATINGS -> (column + group) % GROUPS / 2.0;
      case LEVELS -> 5 * Math.pow(3, group) * (1 + 0.1 * Math.sin(column));
      case COUNTS ->
          column % 50 == 7 ? 8 : (column % GROUPS == group ? 0.6 : 0.05) * random.nextDouble();
      case SPECTRA -> 0.2 + bell(place - 0.3 - 0.2 * group, 0.1);
      case IMAGES -> bell(column % 10 - 2.5 - 2 * group, 2) * bell(place - 0.3 - 0.2 * group, 0.25);
    };
  }

  private double value(double mix, double size, int column, Random random) {
    double noise = random.nextGaussian();
    return switch (this) {
      case MIXED ->
          column < 3
              ? 20_000 + 6000 * noise
              : (column % 4 + 2 + mix + 0.3 * noise) * (column % 5 == 0 ? 0.1 : 2);
      case LEVELS -> mix * (1 + 0.1 * noise);
      case NOMINAL -> Math.max(0, Math.min(2, Math.rint(2 * mix + 0.7 * noise)));
      case COUNTS -> poisson(0.2 * Math.pow(8, size) * mix, random);
      case SPECTRA -> (0.7 + 0.6 * size) * mix + 0.05 * noise;
      case IMAGES -> Math.max(0, Math.rint((140 + 60 * size) * mix + 30 * noise));
      case RATINGS ->
          random.nextDouble() < 0.2
              ? Double.NaN
              : Math.max(1, Math.min(5, Math.rint(1.5 + 3 * mix + 0.9 * noise)));
    };
  }

  private static double bell(double distance, double width) {
    return Math.exp(-Math.pow(distance / width, 2));
  }

  private static int poisson(double mean, Random random) {
    return new PoissonDistribution(
            RandomGeneratorFactory.createRandomGenerator(random), mean, 1e-12, 1000)
        .sample();
  }

  private static Random random(long seed, int index) {
    return new Random(new SplittableRandom(seed * 1_000_003 + index).nextLong());
  }
}
