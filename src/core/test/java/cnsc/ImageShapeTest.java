package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageShapeTest {
  /** Most of these have as many values as some square has. */
  @ParameterizedTest
  @CsvSource({
    "32, 24, 1, false",
    "24, 32, 1, false",
    "48, 16, 1, false",
    "16, 48, 1, false",
    "16, 64, 1, false",
    "30, 20, 1, false",
    "24, 24, 1, false",
    "16, 16, 3, false",
    "16, 16, 3, true",
    "32, 24, 3, false",
    "32, 24, 3, true"
  })
  void theShapeIsTheOneUnderWhichNeighboursAreAlike(
      int width, int height, int channels, boolean planar) {
    double[][] rows =
        IntStream.range(0, 12)
            .mapToObj(
                i -> {
                  double[] grey = Scenes.texture(width, height, i);
                  return Scenes.noisy(channels == 1 ? grey : Scenes.tinted(grey, planar), 2, i);
                })
            .toArray(double[][]::new);
    Options options = Options.builder().patch(4).atoms(4).iterations(1).build();

    assertThat(Cnsc.fit(Rows.of(rows), options).patches())
        .contains(new Patches(width, height, channels, planar, 4, 4));
  }
}
