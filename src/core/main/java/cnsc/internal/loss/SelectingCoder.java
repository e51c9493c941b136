package cnsc.internal.loss;

import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps in each code only the atoms that the row supports, and refits those without a penalty. */
record SelectingCoder(RowCoder plain, Dictionary dictionary) implements RowCoder {
  /**
   * The least-squares form of a likelihood can misjudge close sets, so this many are compared by
   * the exact loss.
   */
  private static final int FINALISTS = 3;

  /** Fewer spare values than this tell too little of an unknown noise to drop any atom. */
  private static final int LEAST_FREEDOM = 5;

  /**
   * A winner whose exact cost exceeds its least-squares cost by this much has left a value
   * unexplained. One count that no kept atom has costs over 20; otherwise the two differ by a few.
   */
  private static final double UNEXPLAINED = 10;

  /**
   * If the winner's exact error is far above what its least-squares form promised, it has left some
   * value unexplained. A second search, around that winner, then sees the value.
   */
  @Override
  public Solution solve(Table table, int index) {
    Solution full = plain.solve(table, index);
    Likelihood likelihood = plain.likelihood(table, index, full.code());
    Supports first =
        new Supports(likelihood, dictionary.inclusion(), dictionary.constraint().signedCodes());
    if (first.best().isEmpty()) {
      return full;
    }
    if (!likelihood.isCalibrated() && first.freedom() < LEAST_FREEDOM) {
      return used(full).length == 0 ? full : plain.refit(table, index, used(full));
    }
    List<Solution> finalists = new ArrayList<>(finalists(first, table, index));
    Comparator<Solution> byCost =
        Comparator.comparingDouble(code -> first.exactCost(used(code), code.error()));
    Solution best = Collections.min(finalists, byCost);
    if (first.exactCost(used(best), best.error())
        > first.exactCost(used(full), full.error()) - first.saving(used(full)) + UNEXPLAINED) {
      finalists.addAll(
          finalists(
              new Supports(
                  plain.likelihood(table, index, best.code()),
                  dictionary.inclusion(),
                  dictionary.constraint().signedCodes()),
              table,
              index));
    }
    return Collections.min(finalists, byCost);
  }

  private List<Solution> finalists(Supports supports, Table table, int index) {
    return supports.best().stream()
        .limit(FINALISTS)
        .map(support -> plain.refit(table, index, support.code().atoms()))
        .toList();
  }

  private static int[] used(Solution solution) {
    Code code = solution.code();
    return IntStream.range(0, code.atoms().length)
        .filter(t -> code.values()[t] != 0)
        .map(t -> code.atoms()[t])
        .sorted()
        .toArray();
  }

  @Override
  public Solution refit(Table table, int index, int[] atoms) {
    return plain.refit(table, index, atoms);
  }

  @Override
  public Likelihood likelihood(Table table, int index, Code around) {
    return plain.likelihood(table, index, around);
  }
}
