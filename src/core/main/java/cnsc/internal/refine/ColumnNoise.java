package cnsc.internal.refine;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Influence;
import cnsc.internal.loss.Likelihood;
import cnsc.internal.loss.Noise;
import cnsc.internal.loss.RobustFit;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Learns each column's noise from the residuals of rows on known atoms, as limma does for genes
 * (Smyth, 2004). A trend gives the variance as a power of the column's size in the atoms, and even
 * one row shows it: the power is 0 for even noise, 1 for that of counts, and 2 for mixed units. A
 * column leaves the trend as far as its own residuals bear out.
 */
final class ColumnNoise {
  /** So many rows give a column's standard deviation within 7%. */
  private static final int MOST_ROWS = 100;

  /**
   * The multiply-adds that a round may spend on leverages, which take about a tenth of a second.
   */
  private static final double MOST_WORK = 2e8;

  /** The first round finds the trend, the second the columns' own noise, and the third settles. */
  private static final int ROUNDS = 3;

  /**
   * Columns leave the trend only if they scatter about it by so many standard errors more than by
   * chance, so that even noise gives plain least squares.
   */
  private static final double CLEARLY = 2;

  /** Each column's sum of squared residuals, in units of their rows' noise. */
  private final double[] squares;

  /** The degrees of freedom of those sums. */
  private final double[] freedom;

  /** The same sum for each column's zeros, which gives only a lower bound on its variance. */
  private final double[] ofZeros;

  private final Dictionary dictionary;
  private final Noise noise;
  private int rows;

  private ColumnNoise(Dictionary dictionary, Noise noise) {
    this.dictionary = dictionary;
    this.noise = noise;
    squares = new double[noise.variances().length];
    ofZeros = new double[noise.variances().length];
    freedom = new double[noise.variances().length];
  }

  static Noise learn(Dictionary dictionary, Table table, int threads) {
    int width = dictionary.preparation().width();
    double workPerRow = width * Math.pow(Math.min(width, dictionary.size()), 2);
    int[] rows =
        HashSample.places(table, (int) Math.min(MOST_ROWS, Math.ceil(MOST_WORK / workPerRow)));
    RowCoder plain = dictionary.loss().coder(new AtomViews(dictionary, threads)).forRows();
    Noise noise = new Noise(Vectors.ones(width));
    for (int round = 0; round < ROUNDS; round++) {
      RobustFit robust = new RobustFit(new AtomViews(dictionary.withNoise(noise), threads));
      ColumnNoise sums = new ColumnNoise(dictionary, noise);
      Arrays.stream(rows).forEach(i -> sums.add(robust.of(plain, table, i), i));
      noise = sums.rows > 0 ? sums.toNoise() : noise;
    }
    return noise;
  }

  /**
   * Adds a row's residuals. A zero is mostly a value that was clipped or rounded, so its residual
   * understates the noise and is kept apart. A row that the atoms fit exactly tells nothing.
   */
  private void add(RobustFit.Cleaned row, int index) {
    Influence fit = Influence.of(dictionary, noise, row.table(), index, row.code());
    int[] nonzeros =
        IntStream.range(0, fit.values().length).filter(t -> fit.values()[t] != 0).toArray();
    int[] columns = Arrays.stream(nonzeros).map(t -> fit.columns()[t]).toArray();
    double[] own =
        Arrays.stream(nonzeros).mapToDouble(t -> Math.pow(fit.residuals()[t], 2)).toArray();
    double[] spare = Arrays.stream(nonzeros).mapToDouble(t -> 1 - fit.leverages()[t]).toArray();
    if (Vectors.sum(spare) < 1 || Vectors.sum(own) <= Likelihood.ROUNDING * row.whole().size()) {
      return;
    }
    double dispersion =
        Vectors.sum(MathArrays.ebeDivide(own, Vectors.picked(noise.variances(), columns)))
            / Vectors.sum(spare);
    for (int t = 0; t < columns.length; t++) {
      squares[columns[t]] += own[t] / dispersion;
      freedom[columns[t]] += spare[t];
    }
    for (int t : Mask.others(nonzeros, fit.values().length)) {
      ofZeros[fit.columns()[t]] += Math.pow(fit.residuals()[t], 2) / dispersion;
    }
    rows++;
  }

  private Noise toNoise() {
    double[] variances = moderated();
    Arrays.setAll(variances, c -> Math.max(variances[c], ofZeros[c] / rows));
    return new Noise(variances);
  }

  /**
   * The posterior variances, under an inverse gamma prior about the trend. If their squared
   * coefficient of variation about the trend is τ², that prior is worth 4 + 2/τ² residuals; and a
   * sum s of n residuals, in units of the trend, has E(s − n)² = 2n + τ²·n(n + 2). By chance alone,
   * (s − n)² has the variance 8n(n + 6).
   */
  private double[] moderated() {
    double[] trend = trend();
    double excess = 0;
    double perSpread = 0;
    double byChance = 0;
    for (int c = 0; c < trend.length; c++) {
      excess += Math.pow(squares[c] / trend[c] - freedom[c], 2) - 2 * freedom[c];
      perSpread += freedom[c] * (freedom[c] + 2);
      byChance += 8 * freedom[c] * (freedom[c] + 6);
    }
    excess -= CLEARLY * Math.sqrt(byChance);
    if (excess <= 0) {
      return trend;
    }
    double worth = 4 + 2 * perSpread / excess;
    return IntStream.range(0, trend.length)
        .mapToDouble(c -> (worth * trend[c] + squares[c]) / (worth + freedom[c]))
        .toArray();
  }

  /** The most likely of the three trends. */
  private double[] trend() {
    double[] sizes = new double[noise.variances().length];
    for (float[] atom : dictionary.atoms()) {
      Arrays.setAll(sizes, c -> sizes[c] + (double) atom[c] * atom[c]);
    }
    // Nothing is known of the unit of a column that no atom has, so it is taken for a usual one.
    double usual = Vectors.sum(sizes) / sizes.length;
    Arrays.setAll(sizes, c -> Math.sqrt(sizes[c] > 0 ? sizes[c] : usual));
    return Stream.of(Vectors.ones(sizes.length), sizes, MathArrays.ebeMultiply(sizes, sizes))
        .map(this::fitted)
        .min(Comparator.comparingDouble(this::deviance))
        .orElseThrow();
  }

  /** −2 log L of fitted variances, up to a constant. */
  private double deviance(double[] variances) {
    return Vectors.dot(freedom, Arrays.stream(variances).map(Math::log).toArray());
  }

  /** The most likely multiple of some variances. */
  private double[] fitted(double[] shape) {
    return MathArrays.scale(
        Vectors.sum(MathArrays.ebeDivide(squares, shape)) / Vectors.sum(freedom), shape);
  }
}
