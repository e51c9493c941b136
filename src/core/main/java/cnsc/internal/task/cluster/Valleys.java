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
   * that touch are projected on the line through their means. Counts show a shallow valley among
   * many rows, and the pieces' widths show a gap among few.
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
    Projection near = projection(first, from, axis, 1);
    Projection far = projection(second, to, axis, -1);
    double step = roundingAlong(axis);
    return far.mean() > near.mean()
        ? Math.max(Projection.valley(near, far, step), Projection.gap(near, far, step))
        : Double.NEGATIVE_INFINITY;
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
  private Projection projection(int[] members, double[] mean, double[] axis, int sign) {
    float[] centre = Vectors.toFloats(mean);
    float[] direction = Vectors.toFloats(axis);
    double squaredMean = Vectors.dot(mean, mean);
    double total = Vectors.sum(Vectors.picked(points.weights(), members));
    double[] places =
        Arrays.stream(members)
            .mapToDouble(
                i -> {
                  SparseVector row = points.row(i);
                  double offCentre = row.squaredLength() - 2 * row.dot(centre) + squaredMean;
                  return row.dot(direction) + sign * offCentre * points.weights()[i] / total;
                })
            .toArray();
    return new Projection(places, Vectors.picked(counts, members));
  }

  /** The longest jump along the axis that one rounding step, or one other label, makes. */
  private double roundingAlong(double[] axis) {
    return IntStream.range(0, axis.length)
        .mapToDouble(a -> Math.abs(axis[a]) * points.steps()[a] * (points.isIndicator(a) ? 2 : 1))
        .max()
        .orElse(0);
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
}
