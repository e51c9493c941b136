package cnsc.internal.task.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well512a;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Shapley values: what each player adds to a game's value on joining, averaged over the orders in
 * which the players can join. They add up to the value of all players less that of none.
 *
 * <p>With few players all coalitions are valued. Otherwise some orders are drawn, and each is also
 * taken backwards (Mitchell and others, 2022, "Sampling permutations for Shapley value
 * estimation"). One such pair is already exact if no more than two players interact at a time.
 */
final class Shapley {
  /**
   * About so many coalitions are valued: all those of seven players, or two pairs of orders of
   * thirty. Each costs one prediction.
   */
  private static final int COALITIONS = 128;

  private Shapley() {}

  /** Each player's share. The game is asked once, and gives the value of each coalition. */
  static double[] values(int players, Function<List<BitSet>, double[]> game) {
    return Math.pow(2, players) <= COALITIONS ? exact(players, game) : sampled(players, game);
  }

  /** A player joins a given s of the n − 1 others in 1 / (n·C(n − 1, s)) of all orders. */
  private static double[] exact(int players, Function<List<BitSet>, double[]> game) {
    double[] worth =
        game.apply(
            IntStream.range(0, 1 << players)
                .mapToObj(members -> BitSet.valueOf(new long[] {members}))
                .toList());
    double[] shares = new double[players];
    for (int members = 0; members < worth.length - 1; members++) {
      double orders =
          players
              * CombinatoricsUtils.binomialCoefficientDouble(
                  players - 1, Integer.bitCount(members));
      for (int p = 0; p < players; p++) {
        shares[p] += (worth[members | 1 << p] - worth[members]) / orders;
      }
    }
    return shares;
  }

  /** The seed is fixed, so that a game always gets the same values. */
  private static double[] sampled(int players, Function<List<BitSet>, double[]> game) {
    RandomGenerator random = new Well512a(1);
    List<int[]> orders = new ArrayList<>();
    for (int pair = 0; pair < Math.max(1, COALITIONS / (2 * players)); pair++) {
      int[] order = MathArrays.natural(players);
      MathArrays.shuffle(order, random);
      orders.add(order);
      orders.add(IntStream.range(0, players).map(t -> order[players - 1 - t]).toArray());
    }
    List<BitSet> coalitions = new ArrayList<>(List.of(new BitSet()));
    for (int[] order : orders) {
      BitSet members = new BitSet();
      for (int player : order) {
        members.set(player);
        coalitions.add((BitSet) members.clone());
      }
    }
    double[] worth = game.apply(coalitions);
    double[] sums = new double[players];
    int at = 1;
    for (int[] order : orders) {
      for (int t = 0; t < players; t++, at++) {
        sums[order[t]] += worth[at] - worth[t == 0 ? 0 : at - 1];
      }
    }
    return Arrays.stream(sums).map(sum -> sum / orders.size()).toArray();
  }
}
