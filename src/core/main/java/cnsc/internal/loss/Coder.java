package cnsc.internal.loss;

import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.PreparedRows;
import cnsc.spi.Table;
import java.util.function.Supplier;

/** A loss's way to exact codes on one dictionary. Immutable. */
public interface Coder {
  /** A workspace in which one thread encodes row after row. */
  RowCoder forRows();

  /**
   * Makes workspaces for the rows of one block, which give the same bits faster.
   *
   * @param nearby codes by atom that are close to the answer and may be overwritten, or none
   */
  default Supplier<RowCoder> forBlock(PreparedRows rows, float[][] nearby, Workers workers) {
    return this::forRows;
  }

  /** Encodes the rows of a table, for one thread. */
  interface RowCoder {
    Solution solve(Table table, int index);

    /** A row's code without the penalty, on the atoms that it uses. */
    Solution refit(Table table, int index, int[] atoms);

    /** A row's likelihood as a least-squares problem, which is exact or holds around a code. */
    Likelihood likelihood(Table table, int index, Code around);
  }

  /**
   * A row's code in the prepared unit, with what it adds to the {@link Totals}.
   *
   * @param code it may list zeros
   * @param gains each listed atom's part of what the code explains
   * @param size the row's loss without any atom
   */
  record Solution(Code code, double[] gains, double size, double error) {}
}
