package cnsc.spi;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;

/** Finds each point's nearest points by comparing all pairs. */
public final class NearestNeighbours {
  private NearestNeighbours() {}

  /**
   * For each of some points, so many neighbours, the nearest first. Ties go to the earlier point.
   *
   * @param closeness gives one point's closeness to every point, larger for a nearer one
   */
  public static int[][] of(int points, int count, IntFunction<double[]> closeness) {
    int[][] neighbours = new int[points][];
    for (int i = 0; i < points; i++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("CNSC was interrupted");
      }
      neighbours[i] = largest(closeness.apply(i), count);
    }
    return neighbours;
  }

  /** The places of so many largest values, the largest first. Ties go to the earlier place. */
  public static int[] largest(double[] values, int count) {
    Comparator<Integer> worstFirst =
        Comparator.<Integer>comparingDouble(j -> values[j])
            .thenComparing(Comparator.reverseOrder());
    PriorityQueue<Integer> best = new PriorityQueue<>(worstFirst);
    for (int j = 0; j < values.length && count > 0; j++) {
      if (j < count || values[j] > values[best.element()]) {
        best.add(j);
      }
      if (best.size() > count) {
        best.remove();
      }
    }
    return best.stream().sorted(worstFirst.reversed()).mapToInt(j -> j).toArray();
  }
}
