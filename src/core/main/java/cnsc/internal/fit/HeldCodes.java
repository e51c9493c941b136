package cnsc.internal.fit;

import cnsc.internal.linalg.SparseVector;
import cnsc.internal.prepare.Block;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The codes of rows in memory, which last from one iteration to the next. */
sealed interface HeldCodes extends CodeStep permits DenseCodes, SparseCodes {
  Block block();

  /** One row's code. */
  SparseVector code(int row);

  /** Sets all codes of some atoms to zero. */
  void drop(BitSet atoms);

  /** Atoms that earn so little that they should start anew, beside those that no row uses. */
  default BitSet weakest(Statistics statistics, Run run) {
    return new BitSet();
  }

  /** The codes by atom, as r × n, or r × 0 if they are held sparsely. */
  float[][] byAtom();

  default SparseVector[] byRow() {
    return IntStream.range(0, block().size()).mapToObj(this::code).toArray(SparseVector[]::new);
  }
}
