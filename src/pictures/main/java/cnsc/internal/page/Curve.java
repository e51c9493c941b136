package cnsc.internal.page;

import static cnsc.internal.page.PageText.number;

import cnsc.internal.picture.Profiles;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * An atom or a centre, drawn over an {@link Axis}. The drawing stretches with its card, and the
 * labels are text at percentages of its size, so that they stay readable on a phone.
 *
 * @param path an SVG path in a box of 1000 by 100, with y downwards
 * @param top the value at the upper end of the vertical axis
 * @param named the names of the highest peaks, the highest first
 */
record Curve(Axis axis, String path, String top, String bottom, List<Peak> peaks, String named) {
  /** The line is exact at so many stretches of attributes, each two or three pixels wide. */
  private static final int STRETCHES = 150;

  /** A peak is the highest value within this share of the axis, which is about a label's width. */
  private static final double APART = 0.12;

  /** A lower peak, as a share of the highest, may be noise. */
  private static final double FAINT = 0.1;

  private static final int MOST_PEAKS = 5;

  /** A peak's label, with its place in percentages from the left and from the top. */
  record Peak(String text, String left, String down) {}

  static Curve of(Axis axis, double[] given, List<String> names) {
    double[] values = Arrays.stream(given).map(v -> Double.isFinite(v) ? v : 0).toArray();
    double top = Math.max(0, StatUtils.max(values));
    double bottom = Math.min(0, StatUtils.min(values));
    double span = Math.max(Double.MIN_NORMAL, top - bottom);
    double[] places = axis.places();
    int[] drawn = Profiles.outline(values, axis.bars() ? values.length : STRETCHES);
    String path =
        IntStream.of(drawn)
            .mapToObj(
                a ->
                    (axis.bars() || a == 0 ? "M" : "L")
                        + Math.round(1000 * places[a])
                        + " "
                        + number(100 * (top - values[a]) / span, 1)
                        + (axis.bars() ? "V100" : ""))
            .collect(Collectors.joining());

    double[] heights = new double[values.length];
    for (int a : drawn) {
      boolean isPeak = axis.bars() || isHighestNearby(a, drawn, places, values);
      heights[a] = isPeak && values[a] > FAINT * top ? values[a] : 0;
    }
    int[] peaks = Naming.strongest(heights, MOST_PEAKS);
    return new Curve(
        axis,
        path,
        Naming.rounded(top, 10 * span),
        Naming.rounded(bottom, 10 * span),
        IntStream.of(axis.bars() ? new int[0] : peaks)
            .mapToObj(
                a ->
                    new Peak(
                        axis.labels().get(a),
                        number(100 * places[a], 1),
                        number(100 * (top - values[a]) / span, 1)))
            .toList(),
        IntStream.of(peaks)
            .mapToObj(a -> PageText.brief(names.get(a)))
            .collect(Collectors.joining(", ")));
  }

  /** Of equal values, the first is the peak. */
  private static boolean isHighestNearby(int a, int[] others, double[] places, double[] values) {
    return IntStream.of(others)
        .filter(b -> Math.abs(b - a) == 1 || Math.abs(places[b] - places[a]) <= APART)
        .noneMatch(b -> b < a ? values[b] >= values[a] : values[b] > values[a]);
  }
}
