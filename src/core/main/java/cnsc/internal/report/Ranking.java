package cnsc.internal.report;

import cnsc.internal.loss.Dictionary;
import cnsc.spi.Naming;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranks attributes by what sets one vector apart from its like: |f| times the cube of its share of
 * all their entries of that sign. So what they all have, such as "the", falls behind.
 */
public final class Ranking {

  /** Each attribute's sum over the vectors in which it is positive, and in which it is negative. */
  private final double[] positive;

  private final double[] negative;

  public Ranking(Stream<double[]> vectors, int width) {
    positive = new double[width];
    negative = new double[width];
    vectors.forEach(
        vector ->
            IntStream.range(0, width)
                .forEach(a -> (vector[a] > 0 ? positive : negative)[a] += vector[a]));
  }

  /** Among a dictionary's atoms, on its attributes. */
  public static Ranking of(Dictionary dictionary) {
    return new Ranking(
        IntStream.range(0, dictionary.size()).mapToObj(dictionary::onAttributes),
        dictionary.preparation().attributes());
  }

  /** At most so many attributes of one of the vectors, the most telling first. */
  public int[] top(double[] vector, int most) {
    double[] scores = new double[positive.length];
    for (int a = 0; a < scores.length; a++) {
      double share = vector[a] / (vector[a] > 0 ? positive : negative)[a];
      scores[a] = vector[a] == 0 ? 0 : vector[a] * Math.pow(share, 3);
    }
    return Naming.strongest(scores, Math.min(most, scores.length));
  }

  /** The first few with their names and values. */
  public String line(double[] vector, List<String> names) {
    return Naming.line(top(vector, Naming.TOP_ATTRIBUTES), vector, names);
  }
}
