package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import cnsc.Options.Signed;
import cnsc.internal.data.ArrayTable;
import cnsc.internal.data.HeldRows;
import cnsc.internal.data.Pass;
import cnsc.internal.data.Source;
import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import cnsc.internal.fit.SourceFit;
import cnsc.internal.math.Workers;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fits that see their rows only in passes. */
class SourceFitTest {
  private static final double[][] DATA =
      Matrices.mixes(Matrices.thinned(6, 40, 0.4, 1), 5000, 0.3, 2);
  private static final Settings SETTINGS = Settings.DEFAULTS.with(Setting.ATOMS, 6);

  /** Sums each thousand rows apart, and merges the sums. */
  private record Parts(double[][] data, double weight) implements Source {
    @Override
    public int width() {
      return data[0].length;
    }

    @Override
    public List<String> names() {
      return List.of();
    }

    @Override
    public <S extends Serializable> S run(Pass<S> pass) {
      S total = pass.empty();
      for (int from = 0; from < data.length; from += 1000) {
        HeldRows block = new HeldRows(width(), names(), place -> "row " + place);
        IntStream.range(from, from + 1000)
            .forEach(i -> block.add(new HeldRows.Held(i, weight, null, data[i])));
        S part = pass.empty();
        pass.add(block, part, new Workers(1));
        pass.merge(part, total);
      }
      return total;
    }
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
    Settings settings = Settings.fromMap(Map.of("atoms", "6", option, value));
    FittedModel model = SourceFit.run(new Parts(DATA, weight), settings, 800, null, Listener.NONE);
    assertThat(model.report().rows()).isEqualTo(DATA.length);
    assertThat(model.report().loss())
        .isCloseTo(inMemory(DATA, settings).report().loss(), withinPercentage(1));
  }

  /** Without signs or a penalty there is one optimum, which the SVD gives. */
  @Test
  void signedFactorsReachTheOptimum() {
    Settings settings = SETTINGS.with(Setting.SIGNED, Signed.BOTH).with(Setting.SPARSITY, 0.0);
    double[] singular =
        new SingularValueDecomposition(new BlockRealMatrix(DATA)).getSingularValues();
    assertThat(
            SourceFit.run(new Parts(DATA, 1), settings, 800, null, Listener.NONE).report().loss())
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
    FittedModel model = SourceFit.run(new Parts(data, 1), SETTINGS, 1000, null, Listener.NONE);
    assertThat(model.report().loss())
        .isCloseTo(
            new Encoder(model.dictionary()).encode(new ArrayTable(data), 1).totals().loss(),
            within(1e-9))
        .isCloseTo(inMemory(data, SETTINGS).report().loss(), withinPercentage(2));
  }

  @Test
  void aSourceThatFitsInTheSampleGivesTheSameBits() {
    assertThat(
            ModelFile.toBytes(SourceFit.run(new Parts(DATA, 1), SETTINGS, 0, null, Listener.NONE)))
        .isEqualTo(ModelFile.toBytes(inMemory(DATA, SETTINGS)));
  }

  private static FittedModel inMemory(double[][] data, Settings settings) {
    return Fit.run(new ArrayTable(data), settings, null, Listener.NONE).model();
  }
}
