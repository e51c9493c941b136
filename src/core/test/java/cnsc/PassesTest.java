package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Signed;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.prepare.PreparedRows;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fits that see their rows only in passes. */
class PassesTest {
  private static final double[][] DATA =
      Matrices.mixes(Matrices.thinned(6, 40, 0.4, 1), 5000, 0.3, 2);

  private final Options.Builder options = Options.builder().atoms(6).sampleRows(800);

  private static Rows inPasses(double[][] data, double weight) {
    double[] weights = DoubleStream.generate(() -> weight).limit(1000).toArray();
    return Rows.inPasses(
        IntStream.range(0, data.length / 1000)
            .mapToObj(
                b ->
                    Rows.weighted(
                        Rows.of(Arrays.copyOfRange(data, 1000 * b, 1000 * b + 1000)), weights))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "scale,none,1",
    "scale,attributes,1e30",
    "scale,log-rows,1",
    "sparsity,0.1,1",
    "atom-sparsity,0.01,3"
  })
  void aSmallSampleEndsNearTheFitInMemory(String option, String value, double weight) {
    Model model = Cnsc.fit(inPasses(DATA, weight), options.set(Map.of(option, value)).build());
    assertThat(model.overview()).contains("from 5000 rows", "rows in memory");
    assertThat(model.loss())
        .isCloseTo(Cnsc.fit(Rows.of(DATA), options.build()).loss(), withinPercentage(1));
  }

  /** Without signs or a penalty there is one optimum, which the SVD gives. */
  @Test
  void signedFactorsReachTheOptimum() {
    double[] singular =
        new SingularValueDecomposition(new BlockRealMatrix(DATA)).getSingularValues();
    assertThat(Cnsc.fit(inPasses(DATA, 1), options.signed(Signed.BOTH).sparsity(0).build()).loss())
        .isCloseTo(
            1 - StatUtils.sumSq(singular, 0, 6) / StatUtils.sumSq(singular), withinPercentage(1));
  }

  @Test
  void gapsAndNegativesGiveTheTrueLoss() {
    Random random = new Random(3);
    double[][] data =
        Arrays.stream(DATA)
            .map(
                row ->
                    Arrays.stream(row)
                        .map(x -> random.nextDouble() < 0.2 ? Double.NaN : x - 0.1)
                        .toArray())
            .toArray(double[][]::new);
    Model model = Cnsc.fit(inPasses(data, 1), options.sampleRows(1000).build());
    float[] weights = Vectors.toFloats(Vectors.ones(data.length));
    assertThat(model.loss())
        .isCloseTo(
            model
                .encoder(1)
                .encodeBlock(
                    PreparedRows.load(
                        new ArrayTable(data),
                        model.fitted().dictionary().preparation(),
                        model.fitted().dictionary().layout(),
                        weights,
                        true,
                        new Workers(1)),
                    new Workers(1))
                .totals()
                .loss(),
            within(1e-9))
        .isCloseTo(Cnsc.fit(Rows.of(data), options.build()).loss(), withinPercentage(2));
  }

  @Test
  void rowsThatFitInTheSampleGiveTheSameBits() {
    Options all = options.sampleRows(0).build();
    assertThat(Cnsc.fit(inPasses(DATA, 1), all).toBytes())
        .isEqualTo(Cnsc.fit(Rows.of(DATA), all).toBytes());
  }

  @Test
  void theCutIntoBatchesChangesNoBit() {
    assertThat(Cnsc.fit(inPasses(DATA, 1), options.build()).toBytes())
        .isEqualTo(Cnsc.fit(Rows.inPasses(List.of(Rows.of(DATA))), options.build()).toBytes());
  }

  @Test
  void batchesThatCannotBeReadAgainOrThatDifferAreRefused() {
    Iterator<Rows> once = List.of(Rows.of(DATA), Rows.of(DATA)).iterator();
    assertThatThrownBy(() -> Cnsc.fit(Rows.inPasses(() -> once), options.build()))
        .hasMessageContaining("must start anew");
    Rows uneven = Rows.inPasses(List.of(Rows.of(DATA), Rows.of(new double[1][3])));
    assertThatThrownBy(() -> Cnsc.fit(uneven, options.build()))
        .hasMessageContaining("starts at row 5001");
  }

  @Test
  void aPolishOnPartOfManyRowsEndsNearOneOnAll() {
    Rows many = inPasses(Matrices.mixes(Matrices.thinned(3, 20, 0.5, 1), 40_000, 0.3, 2), 1);
    options.atoms(3).sampleRows(100);
    assertThat(Cnsc.fit(many, options.build()).loss())
        .isCloseTo(Cnsc.fit(many, options.tolerance(0).build()).loss(), withinPercentage(0.5));
  }
}
