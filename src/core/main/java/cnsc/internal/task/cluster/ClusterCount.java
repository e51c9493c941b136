package cnsc.internal.task.cluster;

import cnsc.Assignment;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.report.Note;
import cnsc.spi.ClusterSettings;
import cnsc.spi.NearestNeighbours;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Chooses the number of clusters. A graph of neighbours with k clusters has k small eigenvalues in
 * its Laplacian (von Luxburg, 2007). The graph is of the scaled rows and not of their codes, since
 * spare atoms make small clusters of their own.
 *
 * @param notes how the number was chosen; none if it was given
 */
public record ClusterCount(int clusters, List<Note> notes) {
  /** The largest number that is considered. */
  static final int MOST = 20;

  /** Finding neighbours costs the square of this, which is a hundred rows for each cluster. */
  private static final int MOST_NODES = 100 * MOST;

  /** Cuts that are crossed by fewer than about this share of the edges count as equally clean. */
  private static final double CLEAN_CUT = 0.02;

  /**
   * The number that was asked for, or in place of −1 the one that the data or the rule calls for.
   *
   * @param atoms their number, or 0 if it is still open
   */
  public static ClusterCount of(
      int asked,
      Assignment rule,
      int atoms,
      Table rows,
      Supplier<Preparation> preparation,
      long seed) {
    if (asked != ClusterSettings.CHOOSE) {
      return new ClusterCount(ClusterSettings.CLUSTERS.require(asked), List.of());
    }
    return rule == Assignment.STRONGEST && atoms > 0
        ? chosen(atoms, "one for each atom")
        : chosen(
            byEigengap(rows, preparation.get(), seed),
            "by the largest gap in the spectrum of the rows' neighbours");
  }

  private static ClusterCount chosen(int clusters, String reason) {
    return new ClusterCount(clusters, List.of(Note.Topic.CLUSTERS.of(clusters, reason)));
  }

  /** The number, from 2 on, after which the eigenvalues rise by the largest factor. */
  private static int byEigengap(Table rows, Preparation preparation, long seed) {
    List<SparseVector> nodes = nodes(rows, preparation, seed);
    int most = Math.min(MOST, nodes.size() / 3);
    if (most <= 2) {
      return 2;
    }
    int[][] neighbours =
        neighbours(nodes, preparation.width(), Math.min(NeighbourGraph.NEIGHBOURS, most));
    double[] values = Spectrum.of(neighbours, most + 1, seed).values();
    double[] rises = new double[most + 1];
    for (int k = 2; k <= most; k++) {
      rises[k] = (1 - values[k] + CLEAN_CUT) / (1 - values[k - 1] + CLEAN_CUT);
    }
    return Vectors.largest(rises);
  }

  /** Rows of unit length, taken with a chance that follows their weights. */
  private static List<SparseVector> nodes(Table rows, Preparation preparation, long seed) {
    double total = IntStream.range(0, rows.size()).mapToDouble(rows::checkedWeight).sum();
    double step = rows.size() > MOST_NODES ? total / MOST_NODES : 0;
    SplittableRandom random = new SplittableRandom(seed);
    List<SparseVector> nodes = new ArrayList<>();
    Row row = new Row();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.weight(i) > step * random.nextDouble()) {
        rows.read(i, row);
        preparation.apply(row);
        row.dropZerosAndGaps();
        if (row.normalise() > 0) {
          nodes.add(row.rounded());
        }
      }
    }
    return nodes;
  }

  private static int[][] neighbours(List<SparseVector> nodes, int width, int count) {
    return NearestNeighbours.of(
        nodes.size(),
        count,
        i -> {
          double[] row = new double[width];
          nodes.get(i).addTo(1, row);
          float[] dense = Vectors.toFloats(row);
          return nodes.stream().mapToDouble(other -> other.dot(dense)).toArray();
        });
  }
}
