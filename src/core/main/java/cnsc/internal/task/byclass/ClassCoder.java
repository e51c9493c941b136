package cnsc.internal.task.byclass;

import cnsc.internal.loss.Code;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Encodes a row on each class's atoms apart. A code is the atom's share of its class's mix, times
 * the class's probability. Threads may share it.
 */
public final class ClassCoder {
  /** A class that is less probable gets codes of 0, which keeps them sparse. */
  private static final double LEAST_PROBABILITY = 0.02;

  /**
   * The codes of some rows.
   *
   * @param shares which sum to 1 in each row
   * @param lengths times the same probabilities, from which the rows are rebuilt
   */
  public record Coded(Code[] shares, Code[] lengths) {}

  private final Dictionary dictionary;
  private final int[] groups;
  private final double[] knots;
  private final Map<Integer, Encoder> encoders = new ConcurrentHashMap<>();

  /** Takes each atom's class, and the {@link Groups#knots} of a numeric class. */
  public ClassCoder(Dictionary dictionary, int[] groups, double[] knots) {
    this.dictionary = dictionary;
    this.groups = groups;
    this.knots = knots;
  }

  /** Takes the classifier's answer for each row. */
  public Coded encode(Table rows, double[][] answers, int threads) {
    double[][] kept =
        Arrays.stream(answers)
            .map(answer -> withoutUnlikely(Groups.weights(knots, answer)))
            .toArray(double[][]::new);
    Coded coded = new Coded(new Code[kept.length], new Code[kept.length]);
    Arrays.fill(coded.shares, Code.ZERO);
    Arrays.fill(coded.lengths, Code.ZERO);
    for (int group : Arrays.stream(groups).distinct().toArray()) {
      int[] likely = IntStream.range(0, kept.length).filter(i -> kept[i][group] > 0).toArray();
      if (likely.length > 0) {
        int[] atoms = IntStream.range(0, groups.length).filter(j -> groups[j] == group).toArray();
        Encoder encoder =
            encoders.computeIfAbsent(group, g -> new Encoder(dictionary.reordered(atoms), 1));
        Code[] codes = encoder.encodeAll(TableView.chosen(rows, likely), threads);
        for (int t = 0; t < likely.length; t++) {
          int i = likely[t];
          // A row that is like none of a likely class's atoms goes to the first, which is the
          // largest.
          Code used = codes[t].withoutZeros();
          Code shares =
              used.atoms().length > 0 ? used.asShares() : new Code(new int[1], new double[] {1});
          coded.shares[i] = coded.shares[i].and(shares.renumbered(atoms, kept[i][group]));
          coded.lengths[i] = coded.lengths[i].and(used.renumbered(atoms, kept[i][group]));
        }
      }
    }
    return coded;
  }

  /** The likeliest class always stays, and the probabilities still sum to 1. */
  private static double[] withoutUnlikely(double[] probabilities) {
    double least = Math.min(LEAST_PROBABILITY, StatUtils.max(probabilities));
    return MathArrays.normalizeArray(
        Arrays.stream(probabilities).map(p -> p < least ? 0 : p).toArray(), 1);
  }
}
