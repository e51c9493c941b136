package cnsc.internal.pure;

import cnsc.internal.linalg.Vectors;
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
  /** Large spikes hide smaller ones, so the search is repeated, at the cost of a subspace each. */
  private static final int ROUNDS = 8;

  /** Gaussian noise exceeds 4.5 times its median size, or three deviations, in 0.3% of the rows. */
  private static final double BEYOND_NOISE = 4.5;

  private Spikes() {}

  /** The subspace of a scene without its spikes, given how to find that of any scene. */
  static Subspace leftOut(Scene scene, Function<Scene, Subspace> finder) {
    Subspace best = finder.apply(scene);
    Subspace trial = best;
    for (int round = 0; round < ROUNDS; round++) {
      int[] kept = unsuspected(trial);
      if (kept.length == trial.scene().size() || kept.length <= trial.directions().length) {
        break;
      }
      trial = finder.apply(trial.scene().only(kept));
      if (Math.sqrt(2) * trial.noise() < Math.min(best.noise(), trial.weakest())) {
        best = trial;
      }
    }
    return best;
  }

  /** The rows that hold at most half of a direction, and have no cell that stands out. */
  private static int[] unsuspected(Subspace subspace) {
    Scene scene = subspace.scene();
    double[] lengths = new double[scene.size()];
    double[] peaks = new double[scene.size()];
    for (int i = 0; i < lengths.length; i++) {
      double[] residual = subspace.residual(scene.rows()[i]);
      lengths[i] = Math.sqrt(Vectors.dot(residual, residual));
      peaks[i] = Arrays.stream(residual).map(Math::abs).max().orElseThrow();
    }
    double noise = StatUtils.percentile(peaks, 50);
    return IntStream.range(0, lengths.length)
        .filter(
            i -> {
              boolean standsOut =
                  peaks[i] > BEYOND_NOISE * noise && Math.sqrt(2) * peaks[i] > lengths[i];
              return i < scene.standIns() || !(standsOut || subspace.leverage(i) > 0.5);
            })
        .toArray();
  }
}
