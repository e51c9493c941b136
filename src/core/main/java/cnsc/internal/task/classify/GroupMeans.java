package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Atoms that stand for rows without being any of them: the means of groups of similar rows, all of
 * about one size (microaggregation). Unlike k-means, it never leaves an outlying row by itself.
 *
 * @param weights each row's
 */
record GroupMeans(Block rows, double[] weights) {
  /**
   * The means of at most so many groups of these rows. No group has one row, unless that is all.
   */
  float[][] of(int[] members, int most) {
    List<float[]> means = new ArrayList<>();
    if (members.length > 0) {
      divide(members, Math.min(most, members.length / 2), means);
    }
    return means.toArray(float[][]::new);
  }

  /**
   * Cuts the rows in two across their longest extent, and each part again, down to single groups.
   */
  private void divide(int[] members, int groups, List<float[]> means) {
    float[] mean = mean(members);
    if (groups <= 1) {
      means.add(mean);
      return;
    }
    int[] order = Vectors.descendingOrder(positions(members, mean));
    int[] sorted = Arrays.stream(order).map(t -> members[t]).toArray();
    int cut = (int) ((long) members.length * (groups / 2) / groups);
    divide(Arrays.copyOf(sorted, cut), groups / 2, means);
    divide(Arrays.copyOfRange(sorted, cut, sorted.length), groups - groups / 2, means);
  }

  private float[] mean(int[] members) {
    double total = Vectors.sum(Vectors.picked(weights, members));
    float[] mean = new float[rows.width()];
    for (int i : members) {
      Vectors.addScaled((float) (weights[i] / total), rows.row(i), mean);
    }
    return mean;
  }

  /**
   * Each row's position along the line from the mean to the farthest row, after one step of power
   * iteration has turned that line towards the first principal axis.
   */
  private double[] positions(int[] members, float[] mean) {
    double[] squares =
        Arrays.stream(members)
            .mapToObj(i -> centred(i, mean))
            .mapToDouble(row -> Vectors.dot(row, row))
            .toArray();
    float[] farthest = centred(members[Vectors.largest(squares)], mean);
    float[] axis = new float[mean.length];
    for (int i : members) {
      float[] row = centred(i, mean);
      Vectors.addScaled((float) Vectors.dot(row, farthest), row, axis);
    }
    return Arrays.stream(members).mapToDouble(i -> Vectors.dot(rows.row(i), axis)).toArray();
  }

  private float[] centred(int index, float[] mean) {
    float[] row = rows.row(index);
    Vectors.addScaled(-1f, mean, row);
    return row;
  }
}
