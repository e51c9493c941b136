package cnsc.internal.pure;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Leaves rows with spikes out of a scene. The materials differ along weak directions, so one wrong
 * cell can outweigh the weakest of those, or all of the noise.
 *
 * <p>A spike has either taken a direction of the subspace, or stands out of its row's residual. The
 * only row of a rare material looks the same. So such rows are left out only if that halves the
 * noise's variance, and if the other rows still show every material.
 */
final class Spikes {
  /** Gaussian noise exceeds 4.5 times its median size, or three deviations, in 0.3% of the rows. */
  private static final double BEYOND_NOISE = 4.5;

  private Spikes() {}

  /** The subspace of a scene without its spikes, given how to find that of any scene. */
  static Subspace leftOut(Scene scene, Function<Scene, Subspace> finder) {
    Subspace whole = finder.apply(scene);
    int[] kept = unsuspected(whole);
    if (kept.length == scene.size() || kept.length <= whole.directions().length) {
      return whole;
    }
    Subspace rest = finder.apply(scene.only(kept));
    return Math.sqrt(2) * rest.noise() < Math.min(whole.noise(), rest.weakest()) ? rest : whole;
  }

  /** The rows that hold at most half of a direction, and have no cell that stands out. */
  private static int[] unsuspected(Subspace subspace) {
    Scene scene = subspace.scene();
    double[] peaks =
        Arrays.stream(scene.rows())
            .mapToDouble(
                row -> Arrays.stream(subspace.residual(row)).map(Math::abs).max().orElseThrow())
            .toArray();
    double limit = BEYOND_NOISE * StatUtils.percentile(peaks, 50);
    return IntStream.range(0, peaks.length)
        .filter(i -> i < scene.standIns() || !(peaks[i] > limit || subspace.leverage(i) > 0.5))
        .toArray();
  }
}
