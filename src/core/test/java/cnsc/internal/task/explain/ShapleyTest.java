package cnsc.internal.task.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapleyTest {
  private static double[] values(int players, ToDoubleFunction<BitSet> game) {
    return Shapley.values(players, all -> all.stream().mapToDouble(game).toArray());
  }

  /** The glove game: one left glove and two right ones, and a pair is worth 1. */
  @Test
  void fewPlayersGetTheirExactValues() {
    assertThat(values(3, in -> in.get(0) && (in.get(1) || in.get(2)) ? 1 : 0))
        .containsExactly(new double[] {4.0 / 6, 1.0 / 6, 1.0 / 6}, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 8, 30, 200})
  void twoThatInteractShareEqually(int players) {
    assertThat(values(players, in -> 5 + (in.get(0) && in.get(1) ? 4 : 0) - (in.get(2) ? 1 : 0)))
        .containsExactly(Arrays.copyOf(new double[] {2, 2, -1}, players), within(1e-12));
  }
}
