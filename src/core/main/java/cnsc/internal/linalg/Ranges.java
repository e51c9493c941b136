package cnsc.internal.linalg;

/** The positions 0 to {@code length - 1}, cut into consecutive ranges of about equal size. */
public record Ranges(int length, int count) {
  /**
   * Ranges of at most {@code longest} positions. Several ranges come in an even number, so that two
   * cores get equal work.
   */
  public static Ranges ofAtMost(int longest, int length) {
    int count = Math.max(1, (int) ((length + (long) longest - 1) / longest));
    return new Ranges(length, count == 1 ? 1 : count + count % 2);
  }

  /** These positions, cut into at most so many ranges. */
  public Ranges limit(int most) {
    return new Ranges(length, Math.min(count, most));
  }

  public int from(int range) {
    return (int) ((long) length * range / count);
  }

  public int to(int range) {
    return from(range + 1);
  }
}
