package cnsc.internal.task.cluster;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Joins pieces of the data until a valley of density lies between any two, as ISO-SPLIT does
 * (Magland and Barnett, 2015). A graph can be cut anywhere, also through a single group. Pieces of
 * words or labels also stay apart if their attributes vary together.
 */
final class Valleys {
  private final Points points;
  private final Graph graph;

  /** How many observations each point is. Copies of all rows are no further evidence. */
  private final double[] counts;

  Valleys(Points points, Graph graph) {
    this.points = points;
    this.graph = graph;
    double usual =
        points.size() > Graph.NEIGHBOURS ? StatUtils.percentile(points.weights(), 50) : 1;
    counts = MathArrays.scale(1 / usual, points.weights());
  }

  /** The number of groups that remain of the pieces, which the points' labels name. */
  int groups(int[] labels) {
    List<int[]> pieces = new ArrayList<>();
    Arrays.stream(labels)
        .distinct()
        .forEach(
            c ->
                pieces.add(
                    IntStream.range(0, labels.length).filter(i -> labels[i] == c).toArray()));
    while (joinShallowest(pieces)) {
      Workers.stopIfInterrupted();
    }
    return pieces.size();
  }

  private boolean joinShallowest(List<int[]> pieces) {
    double least = RuleChoice.CLEARLY;
    int[] pair = {};
    for (int a = 0; a < pieces.size(); a++) {
      for (int b = a + 1; b < pieces.size(); b++) {
        double depth = depth(pieces.get(a), pieces.get(b));
        if (depth < least) {
          least = depth;
          pair = new int[] {a, b};
        }
      }
    }
    if (pair.length > 0) {
      int[] second = pieces.remove(pair[1]);
      pieces.set(pair[0], joined(pieces.get(pair[0]), second));
    }
    return pair.length > 0;
  }

  /**
   * By how many standard errors the space between two pieces is emptier than either piece. Pieces
   * that touch are projected on the line through their means, and counted in three equal windows:
   * around each mean, and between those.
   */
  private double depth(int[] first, int[] second) {
    if (!hasEdge(first, second) && !hasEdge(second, first) && points.size() > Graph.NEIGHBOURS) {
      return Math.sqrt(Math.min(count(first), count(second)));
    }
    double[] from = points.mean(first);
    double[] to = points.mean(second);
    double[] axis = MathArrays.ebeSubtract(to, from);
    if ((points.areWords() || points.areLabels()) && varyTogether(joined(first, second), axis)) {
      return Double.POSITIVE_INFINITY;
    }
    double[] near = places(first, from, axis, 1);
    double[] far = places(second, to, axis, -1);
    double start = mean(near, first);
    double length = mean(far, second) - start;
    if (!(length > 0)) {
      return Double.NEGATIVE_INFINITY;
    }
    double step = roundingAlong(axis) / length;
    double[] windows = new double[3];
    for (int t = 0; t < first.length; t++) {
      spread((near[t] - start) / length, step, counts[first[t]], windows);
    }
    for (int t = 0; t < second.length; t++) {
      spread((far[t] - start) / length, step, counts[second[t]], windows);
    }
    double peak = Math.min(windows[0], windows[2]);
    return (peak - windows[1]) / Math.sqrt(Math.max(1, peak + windows[1]));
  }

  /**
   * Whether the members spread further along an axis than independent attributes could. Words and
   * labels have no density, and within one group they are independent, as in latent class analysis.
   * The largest singular value of a matrix of independent entries is about the length of a column
   * plus that of a row (Bandeira and van Handel, 2016), however the axis was chosen.
   */
  private boolean varyTogether(int[] members, double[] axis) {
    double[] mean = points.mean(members);
    double[] squares = new double[axis.length];
    float[] direction = Vectors.toFloats(axis);
    double centre = Vectors.dot(mean, axis);
    double spread = 0;
    for (int i : members) {
      points.row(i).addSquares(counts[i], squares);
      spread += counts[i] * Math.pow(points.row(i).dot(direction) - centre, 2);
    }
    double total = count(members);
    double column = 0;
    double row = 0;
    for (int a = 0; a < axis.length; a++) {
      double centred = Math.max(0, squares[a] - total * mean[a] * mean[a]);
      // The labels of one attribute exclude each other, and their raw squares allow for that.
      column += axis[a] * axis[a] * (points.isIndicator(a) ? squares[a] : centred);
      row += centred / total;
    }
    return Math.sqrt(spread) > Math.sqrt(column) + Math.sqrt(row * Vectors.dot(axis, axis));
  }

  /**
   * The members' places along the axis. In many dimensions a point would pull the axis towards
   * itself and so open a false valley, so its own share in its piece's mean is taken out.
   */
  private double[] places(int[] members, double[] mean, double[] axis, int sign) {
    float[] centre = Vectors.toFloats(mean);
    float[] direction = Vectors.toFloats(axis);
    double squaredMean = Vectors.dot(mean, mean);
    double total = Vectors.sum(Vectors.picked(points.weights(), members));
    return Arrays.stream(members)
        .mapToDouble(
            i -> {
              SparseVector row = points.row(i);
              double offCentre = row.squaredLength() - 2 * row.dot(centre) + squaredMean;
              return row.dot(direction) + sign * offCentre * points.weights()[i] / total;
            })
        .toArray();
  }

  /** The longest jump along the axis that one rounding step, or one other label, makes. */
  private double roundingAlong(double[] axis) {
    return IntStream.range(0, axis.length)
        .mapToDouble(a -> Math.abs(axis[a]) * points.steps()[a] * (points.isIndicator(a) ? 2 : 1))
        .max()
        .orElse(0);
  }

  /**
   * Adds a count to the windows around 0, ½ and 1. A rounded value stands for a whole step, and is
   * spread evenly over it, so that the gaps between rounded values are no valleys.
   */
  private static void spread(double place, double step, double count, double[] windows) {
    double width = Math.max(step, Math.ulp(1f));
    for (int w = 0; w < windows.length; w++) {
      double low = Math.max(place - width / 2, (2 * w - 1) / 4.0);
      double high = Math.min(place + width / 2, (2 * w + 1) / 4.0);
      windows[w] += count * Math.max(0, high - low) / width;
    }
  }

  private boolean hasEdge(int[] from, int[] to) {
    BitSet ends = new BitSet();
    Arrays.stream(to).forEach(ends::set);
    return Arrays.stream(from)
        .flatMap(i -> Arrays.stream(graph.neighbours()[i]))
        .anyMatch(ends::get);
  }

  private static int[] joined(int[] first, int[] second) {
    return IntStream.concat(IntStream.of(first), IntStream.of(second)).toArray();
  }

  private double count(int[] members) {
    return Vectors.sum(Vectors.picked(counts, members));
  }

  private double mean(double[] places, int[] members) {
    return Vectors.dot(places, Vectors.picked(counts, members)) / count(members);
  }
}
