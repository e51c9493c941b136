package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Denoising a texture, which is easily taken for noise. */
class DenoisingTest {
  private static final int SIDE = 72;
  private static final double[] CLEAN = Scenes.texture(SIDE, SIDE, 1);

  private static Options.Builder options() {
    return Options.builder().patch(5).atoms(50).iterations(8).image(SIDE, SIDE);
  }

  private static Model fit(double[] picture, Options.Builder options) {
    return Cnsc.fit(Rows.of(new double[][] {picture}), options.build());
  }

  private static double decibels(double[] picture, double[] clean) {
    return 20 * Math.log10(255 * Math.sqrt(clean.length) / MathArrays.distance(picture, clean));
  }

  private static double gain(Model model, double[] noisy, double[] clean) {
    return decibels(model.rebuild(noisy), clean) - decibels(noisy, clean);
  }

  @Test
  void aCleanPictureIsLeftAlone() {
    assertThat(decibels(fit(CLEAN, options()).rebuild(CLEAN), CLEAN)).isGreaterThan(45);
  }

  @ParameterizedTest
  @CsvSource({"2, -0.2", "5, -0.2", "10, -0.2", "25, 3", "50, 6"})
  void noNoiseIsMadeWorseAndMuchIsLessened(double level, double leastGain) {
    double[] noisy = Scenes.noisy(CLEAN, level, 2);
    assertThat(gain(fit(noisy, options()), noisy, CLEAN)).isGreaterThan(leastGain);
  }

  @Test
  void channelsThatAreAlikeStillHaveNoise() {
    double[] noisy = threeTimes(Scenes.noisy(CLEAN, 25, 2));
    assertThat(gain(fit(noisy, options()), noisy, threeTimes(CLEAN))).isGreaterThan(3);
  }

  private static double[] threeTimes(double[] grey) {
    return IntStream.range(0, 3 * grey.length).mapToDouble(c -> grey[c / 3]).toArray();
  }

  @Test
  void aGivenLevelOverrulesTheEstimateAndIsSaved() throws IOException {
    double[] noisy = Scenes.noisy(CLEAN, 25, 2);
    Model none = Model.fromBytes(fit(noisy, options().noise(0)).toBytes());

    assertThat(none.rebuild(noisy)).isEqualTo(noisy);
    assertThat(none.with(Map.of("noise", "auto")).rebuild(noisy)).isEqualTo(noisy);
    assertThat(gain(none.with(Map.of("noise", "25")), noisy, CLEAN)).isGreaterThan(3);
  }

  @Test
  void theSummaryGivesTheEstimate() {
    assertThat(fit(Scenes.noisy(CLEAN, 25, 2), options()).overview())
        .containsPattern("Noise: +about 2[2-6]\\.");
  }

  @Test
  void aLevelThatCannotBeUsedIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> options().noise(-1).build())
        .withMessageContaining("at least 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.builder().noise(5).build())
        .withMessageContaining("patch");
    Model ofRows = Cnsc.fit(Rows.of(Matrices.uniform(9, 3, 1)), Options.builder().build());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ofRows.with(Map.of("noise", "5")))
        .withMessageContaining("images");
  }
}
