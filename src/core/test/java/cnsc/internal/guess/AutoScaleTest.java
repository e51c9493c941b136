package cnsc.internal.guess;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.fit.Sample;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices.Scale;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.random.RandomGeneratorFactory;
import org.apache.commons.math3.util.MathArrays;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of data gets its scale at any size, and after any harmless change. */
class AutoScaleTest {
  /** Kinds of data in three groups, with their scales for parts and for directions. */
  enum Kind {
    WORDS(Scale.TFIDF, Scale.TFIDF),
    DENSE_COUNTS(Scale.NONE, Scale.ROWS),
    SPECTRA(Scale.NONE, Scale.ROWS),
    LINES_ON_NOISE(Scale.NONE, Scale.ROWS),
    LEVELS(Scale.NONE, Scale.RANGE),
    MONEY(Scale.RANGE, Scale.RANGE),
    RELATED_MONEY(Scale.RANGE, Scale.RANGE),
    MANY_UNITS(Scale.RANGE, Scale.RANGE),
    CODED_LABELS(Scale.RANGE, Scale.RANGE),
    HIGH_BASELINE(Scale.RANGE, Scale.RANGE);

    final List<Scale> scales;

    Kind(Scale forParts, Scale forDirections) {
      scales = List.of(forParts, forDirections);
    }

    double[][] draw(int rows, int width) {
      Random random = new Random(31L * rows + width);
      double[] ofColumn = random.doubles(width).toArray();
      double[][] table = new double[rows][width];
      for (int i = 0; i < rows; i++) {
        double size = Math.pow(4, random.nextDouble());
        for (int c = 0; c < width; c++) {
          table[i][c] = value(i % 3, size, c, (double) c / width, ofColumn[c], random);
        }
      }
      return table;
    }

    private double value(
        int group, double size, int column, double place, double own, Random random) {
      double noise = random.nextGaussian();
      double marker = column % 3 == group ? 1 : 0;
      double measure = 5 + 2 * marker + noise;
      return switch (this) {
        case WORDS -> poisson(size * (column % 25 == 0 ? 4 : own * (0.03 + 0.3 * marker)), random);
        case DENSE_COUNTS -> poisson(size * (1 + 9 * own) * (1 + 3 * marker), random);
        case SPECTRA ->
            size * (0.2 + Math.exp(-Math.pow(10 * place - 3 - 2 * group, 2))) + 0.05 * noise;
        case LINES_ON_NOISE -> (place < 0.4 ? size * marker : 0) + 0.01 * Math.abs(noise);
        case LEVELS -> 5 * Math.pow(3, group) * (1 + 0.1 * noise);
        case MONEY -> column < 3 ? 20_000 + 6000 * noise : measure;
        case RELATED_MONEY -> column < 6 ? 10_000 * size + 500 * noise : 5 + noise;
        case MANY_UNITS -> (5 + marker + noise) * Math.pow(10, 6 * own);
        case CODED_LABELS -> column < 3 ? 9 * measure : random.nextInt(4) == 0 ? 1 : 0;
        case HIGH_BASELINE -> 1000 + measure;
      };
    }
  }

  private static final Map<String, UnaryOperator<double[][]>> CHANGES =
      Map.of(
          "none",
          table -> table,
          "a fractional cell",
          table -> withCell(table, 0.5),
          "a negative cell",
          table -> withCell(table, -1),
          "a huge cell",
          table -> withCell(table, 1e12),
          "a large row",
          AutoScaleTest::withLargeRow,
          "times 0.98",
          table -> mapped(table, (x, c) -> 0.98 * x),
          "rounded",
          table -> mapped(table, (x, c) -> Math.rint(1000 * x) / 1000),
          "a constant column",
          table -> withColumn(table, 1e6, 1e6),
          "a column that varies by rounding",
          table -> withColumn(table, 0.3, 0.1 + 0.2),
          "a column of cancelled sums",
          table -> withColumn(table, 0, 0.1 + 0.2 - 0.3));

  @ParameterizedTest
  @EnumSource
  void noSizeAndNoHarmlessChangeMovesTheScale(Kind kind) {
    SoftAssertions softly = new SoftAssertions();
    for (int[] size : new int[][] {{90, 50}, {90, 51}, {45, 200}, {600, 36}}) {
      CHANGES.forEach(
          (name, change) ->
              softly
                  .assertThat(scales(change.apply(kind.draw(size[0], size[1]))))
                  .as("%s, %s", Arrays.toString(size), name)
                  .isEqualTo(kind.scales));
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @EnumSource(names = {"MONEY", "RELATED_MONEY", "MANY_UNITS"})
  void mixedUnitsStayMixedInAnyUnitOfOneColumn(Kind kind) {
    for (int column : new int[] {0, 9}) {
      for (double factor : new double[] {1e-3, 1e3}) {
        assertThat(scales(mapped(kind.draw(90, 60), (x, c) -> c == column ? factor * x : x)))
            .isEqualTo(kind.scales);
      }
    }
  }

  @Test
  void weightedAndCorrectedWordsAreWords() {
    double[][] words = Kind.WORDS.draw(90, 300);
    Random random = new Random(1);

    assertThat(
            List.of(
                mapped(words, (x, c) -> x * (1.25 + 0.75 * Math.sin(c))),
                mapped(words, (x, c) -> Math.max(0, x - 0.4 * random.nextDouble())),
                inPercent(words)))
        .allSatisfy(table -> assertThat(scales(table)).isEqualTo(Kind.WORDS.scales));
  }

  @Test
  void theBulkOfTheValuesSaysWhetherTheyAreCounts() {
    double[][] counts = Kind.DENSE_COUNTS.draw(90, 96);
    double[][] spectra = Kind.SPECTRA.draw(90, 96);

    assertThat(CHANGES.values()).allMatch(change -> areCounts(change.apply(counts)));
    assertThat(areCounts(inPercent(counts))).isTrue();
    assertThat(areCounts(mapped(counts, (x, c) -> x * (1.25 + 0.75 * Math.sin(c))))).isTrue();
    assertThat(CHANGES.values()).noneMatch(change -> areCounts(change.apply(spectra)));
    assertThat(areCounts(mapped(counts, (x, c) -> x - 20))).isFalse();
  }

  @Test
  void theSampleDependsNeitherOnOrderNorOnRepeatsNorOnParts() {
    double[][] table = Kind.SPECTRA.draw(400, 2500);
    double[][] backwardsTwice =
        IntStream.range(0, 800).mapToObj(i -> table[399 - i / 2]).toArray(double[][]::new);
    Survey merged = survey(Arrays.copyOf(table, 30), ScaleGoal.PARTS);
    merged.merge(survey(Arrays.copyOfRange(table, 30, 400), ScaleGoal.PARTS));

    assertThat(firstColumn(survey(table, ScaleGoal.PARTS)))
        .hasSize((1 << 19) / 2500)
        .isEqualTo(firstColumn(survey(backwardsTwice, ScaleGoal.PARTS)))
        .isEqualTo(firstColumn(merged));
  }

  private static List<Double> firstColumn(Survey survey) {
    return survey.sample().rows(new int[] {0}).stream().map(row -> row.value(0)).toList();
  }

  private static boolean areCounts(double[][] table) {
    return Counts.of(new ArrayTable(table)).found();
  }

  private static List<Scale> scales(double[][] table) {
    return Stream.of(ScaleGoal.PARTS, ScaleGoal.DIRECTIONS)
        .map(goal -> survey(table, goal).scale())
        .toList();
  }

  private static Survey survey(double[][] table, ScaleGoal goal) {
    return Sample.whole(new ArrayTable(table))
        .survey(Settings.DEFAULTS.with(ScaleGoal.SETTING, goal));
  }

  private static double[][] mapped(double[][] table, DoubleBinaryOperator ofValueAndColumn) {
    double[][] copy = new double[table.length][table[0].length];
    for (int i = 0; i < copy.length; i++) {
      double[] row = table[i];
      Arrays.setAll(copy[i], c -> ofValueAndColumn.applyAsDouble(row[c], c));
    }
    return copy;
  }

  private static double[][] withCell(double[][] table, double value) {
    double[][] copy = mapped(table, (x, c) -> x);
    copy[7][4] = value;
    return copy;
  }

  private static double[][] withLargeRow(double[][] table) {
    double[][] copy = table.clone();
    copy[7] = MathArrays.scale(25, table[7]);
    return copy;
  }

  private static double[][] withColumn(double[][] table, double even, double odd) {
    return IntStream.range(0, table.length)
        .mapToObj(
            i ->
                DoubleStream.concat(
                        DoubleStream.of(i % 2 == 0 ? even : odd), Arrays.stream(table[i]))
                    .toArray())
        .toArray(double[][]::new);
  }

  private static double[][] inPercent(double[][] table) {
    return Arrays.stream(table)
        .map(row -> MathArrays.normalizeArray(row, 100))
        .toArray(double[][]::new);
  }

  private static int poisson(double mean, Random random) {
    return new PoissonDistribution(
            RandomGeneratorFactory.createRandomGenerator(random), mean, 1e-12, 1000)
        .sample();
  }
}
