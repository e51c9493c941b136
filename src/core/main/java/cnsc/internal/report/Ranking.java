package cnsc.internal.report;

import cnsc.Description;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Ranks attributes by what sets one vector apart from its like: |f| times the cube of its share of
 * all their entries of that sign. So an attribute that is common to all, such as "the", ranks low.
 */
public final class Ranking {

  /** Each attribute's sum over the vectors in which it is positive, and in which it is negative. */
  private final double[] positive;

  private final double[] negative;

  /**
   * The sums of the squared steps between neighbouring entries, and of their squared deviations.
   */
  private double steps;

  private double spread;

  private Ranking(Stream<double[]> vectors, int width) {
    positive = new double[width];
    negative = new double[width];
    vectors.forEach(this::add);
  }

  private void add(double[] vector) {
    double mean = Vectors.sum(vector) / vector.length;
    for (int a = 0; a < vector.length; a++) {
      (vector[a] > 0 ? positive : negative)[a] += vector[a];
      spread += Math.pow(vector[a] - mean, 2);
      steps += a == 0 ? 0 : Math.pow(vector[a] - vector[a - 1], 2);
    }
  }

  /** Among rows that need not have unit length, such as the mean rows of clusters. */
  public static List<Description> describe(List<double[]> rows, List<String> names) {
    List<double[]> units =
        rows.stream()
            .map(
                row ->
                    MathArrays.scale(
                        1 / Math.max(MathArrays.safeNorm(row), Double.MIN_NORMAL), row))
            .toList();
    Ranking ranking = new Ranking(units.stream(), units.get(0).length);
    return units.stream().map(unit -> ranking.describe(unit, names)).toList();
  }

  /** Among a dictionary's atoms, on its attributes. */
  public static Ranking of(Dictionary dictionary) {
    return new Ranking(
        IntStream.range(0, dictionary.size()).mapToObj(dictionary::onAttributes),
        dictionary.preparation().attributes());
  }

  /** At most so many attributes of one of the vectors, the most telling first. */
  public int[] top(double[] vector, int most) {
    return Naming.strongest(scores(vector), Math.min(most, vector.length));
  }

  private double[] scores(double[] vector) {
    double[] scores = new double[positive.length];
    for (int a = 0; a < scores.length; a++) {
      double share = vector[a] / (vector[a] > 0 ? positive : negative)[a];
      scores[a] = vector[a] == 0 ? 0 : vector[a] * share * share * share;
    }

    return scores;
  }

  /**
   * Whether neighbouring entries have a correlation of over ¾. Independent entries give steps =
   * 2·spread, and that correlation gives steps = spread / 2.
   */
  public boolean areCurves() {
    return steps < spread / 2;
  }

  /** One of the vectors by its first few attributes, or by its peaks if the vectors are curves. */
  public Description describe(double[] vector, List<String> names) {
    double[] scores = scores(vector);
    for (int a = 0; a < scores.length && areCurves(); a++) {
      scores[a] = isPeak(vector, a) ? scores[a] : 0;
    }
    return new Description(
        Arrays.stream(Naming.strongest(scores, Naming.TOP_ATTRIBUTES))
            .<Description.Trait>mapToObj(a -> new Description.Part(names.get(a), vector[a]))
            .toList());
  }

  /** Whether an entry is the largest of the five around it, so that noise splits no peak. */
  private static boolean isPeak(double[] curve, int a) {
    for (int b = Math.max(0, a - 2); b < Math.min(curve.length, a + 3); b++) {
      if (Math.abs(curve[b]) > Math.abs(curve[a])) {
        return false;
      }
    }
    return true;
  }
}
