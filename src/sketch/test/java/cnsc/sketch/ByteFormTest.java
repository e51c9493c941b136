package cnsc.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import cnsc.sketch.SampleSketch.Sample;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Samples and counters as bytes. */
class ByteFormTest {
  private final SampleSketch sampler = new SampleSketch(9, 3, 5);
  private final Sample sample = sampler.of(new long[] {0, 2, 3, 7}, new double[] {1, -2, 3, 0.5});

  @Test
  void aSampleComesBackWithItsSettings() {
    Sample copy = Sample.fromBytes(sample.toBytes());

    assertThat(copy.toBytes()).isEqualTo(sample.toBytes()).hasSize(40 + 16 * 3);
    assertThat(sampler.sum(copy, copy, (x, y) -> x * y))
        .isPositive()
        .isEqualTo(sampler.sum(sample, sample, (x, y) -> x * y));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SampleSketch(9, 3, 6).sum(copy, copy, Double::sum));
  }

  @Test
  void aCounterGoesOnWhereItWasSaved() {
    CompressedCounter counter = new CompressedCounter(0.3, 50, 2);
    counter.add("a", 3);
    counter.add("b", 1);
    CompressedCounter copy = CompressedCounter.fromBytes(counter.toBytes());
    counter.add("c", 2);
    copy.add("c", 2);

    assertThat(copy.toBytes()).isEqualTo(counter.toBytes()).hasSize(88 + 16 * 50);
    assertThat(copy.entropy()).isEqualTo(counter.entropy());
  }

  @Test
  void otherAndDamagedBytesAreRefused() {
    byte[] bytes = sample.toBytes();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CompressedCounter.fromBytes(bytes))
        .withMessageContaining("not those of a counter");
    for (int at = 0; at < bytes.length; at++) {
      byte[] cut = Arrays.copyOf(bytes, at);
      byte[] changed = bytes.clone();
      changed[at]++;
      assertThatIllegalArgumentException().isThrownBy(() -> Sample.fromBytes(cut));
      assertThatIllegalArgumentException().isThrownBy(() -> Sample.fromBytes(changed));
    }
  }
}
