package cnsc.internal.loss;

import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.RobustFit.Cleaned;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Keeps in each code only the atoms that the row supports, and refits those without a penalty. */
record SelectingCoder(RowCoder plain, RobustFit robust, Dictionary dictionary) implements RowCoder {
  /**
   * The least-squares form of a likelihood can misjudge close sets, so this many are compared by
   * the exact loss.
   */
  private static final int FINALISTS = 3;

  /**
   * A winner whose exact cost exceeds its least-squares cost by this much has left a value
   * unexplained. One count that no kept atom has costs over 20; otherwise the two differ by a few.
   */
  private static final double UNEXPLAINED = 10;

  @Override
  public Solution solve(Table table, int index) {
    Cleaned row = robust.of(plain, table, index);
    Supports supports = search(row.likelihood());
    if (supports.best().isEmpty()) {
      return row.whole();
    }
    if (!row.likelihood().isCalibrated() && supports.freedom() < Likelihood.LEAST_FREEDOM) {
      int[] used = used(row.whole());
      return used.length == 0 ? row.whole() : plain.refit(table, index, used);
    }
    if (robust.weighs()) {
      Code best = supports.best().get(0).code();
      return plain.likelihood(table, index, best).measure(best);
    }
    return robust.withStrays(byExactLoss(supports, row, index), row, table, index);
  }

  /**
   * If the winner's exact error is far above what its least-squares form promised, it has left some
   * value unexplained. A second search, around that winner, then sees the value.
   */
  private Solution byExactLoss(Supports first, Cleaned row, int index) {
    Table table = row.table();
    Solution full = row.strays().length == 0 ? row.whole() : plain.solve(table, index);
    List<Solution> finalists = new ArrayList<>(finalists(first, table, index));
    Comparator<Solution> byCost =
        Comparator.comparingDouble(code -> first.exactCost(used(code), code.error()));
    Solution best = Collections.min(finalists, byCost);
    if (first.exactCost(used(best), best.error())
        > first.exactCost(used(full), full.error()) - first.saving(used(full)) + UNEXPLAINED) {
      finalists.addAll(
          finalists(search(plain.likelihood(table, index, best.code())), table, index));
    }
    return Collections.min(finalists, byCost);
  }

  private Supports search(Likelihood likelihood) {
    return new Supports(likelihood, dictionary.inclusion(), dictionary.constraint().signedCodes());
  }

  private List<Solution> finalists(Supports supports, Table table, int index) {
    return supports.best().stream()
        .limit(FINALISTS)
        .map(support -> plain.refit(table, index, support.code().atoms()))
        .toList();
  }

  private static int[] used(Solution solution) {
    return Arrays.stream(solution.code().withoutZeros().atoms()).sorted().toArray();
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
