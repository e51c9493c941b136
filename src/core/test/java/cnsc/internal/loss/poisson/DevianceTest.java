package cnsc.internal.loss.poisson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The terms of the loss kl. */
class DevianceTest {
  @ParameterizedTest
  @ValueSource(
      floats = {
        1e-30f, 0.0011f, 0.3f, 0.707f, 0.708f, 0.9999f, 1.0001f, 1.414f, 1.415f, 999f, 7e20f
      })
  void theRoughLogarithmHasFiveDigits(float x) {
    float[] logs = new float[1];
    Deviance.roughLogs(new float[] {x}, logs, 1);

    assertThat((double) logs[0]).isCloseTo(Math.log(x), withinPercentage(0.001));
  }
}
