package cnsc.internal.weka;

import java.util.HashMap;
import java.util.Map;

/** How much the sets of a stream overlap, in memory that grows only with their distinct members. */
public final class Overlap {
  private final Map<Long, Long> occurrences = new HashMap<>();
  private long sets;
  private double members;
  private double intersections;

  public Overlap() {}

  public void add(long[] set) {
    sets++;
    members += set.length;
    for (long member : set) {
      intersections += occurrences.merge(member, 1L, Long::sum) - 1;
    }
  }

  /** The sizes of all pairs' intersections over those of their unions, or 0 if there are none. */
  public double resemblance() {
    return intersections == 0 ? 0 : intersections / (members * (sets - 1) - intersections);
  }
}
