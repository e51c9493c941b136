package cnsc.internal.loss.squared;

import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Coder.RowCoder;
import cnsc.internal.loss.Coder.Solution;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.GramRows;
import cnsc.internal.loss.Likelihood;
import cnsc.internal.nnls.ExactSolver;
import cnsc.internal.nnls.GrowingActiveSet;
import cnsc.internal.prepare.Mask;
import cnsc.spi.Row;
import cnsc.spi.Table;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one row at a time: from its products in single precision where those are accurate enough,
 * and otherwise by a {@link MaskedSolver}. For one thread.
 */
final class SquaredRowCoder implements RowCoder {
  /** Beyond this many typical lengths, single precision would miss the promised accuracy. */
  private static final double LONG_ROW = 16;

  /** Beyond this squared length, a value may have overflowed single precision. */
  private static final double HUGE = 1e60;

  /**
   * A code this many times as long as its row mixes nearly dependent atoms that cancel, which
   * magnifies the rounding error of their products.
   */
  private static final double CANCELLING = 4;

  private final SquaredCoder coder;
  private final Dictionary dictionary;
  private final int size;
  private final ExactSolver pivoting;
  private final GrowingActiveSet growing;
  private final Row row = new Row();
  private final Scratch scratch = new Scratch();
  private final float[] products;
  private final double[] rhs;
  private final double[] unknowns;
  private final int[] support;
  private @Nullable MaskedSolver masked;

  SquaredRowCoder(SquaredCoder coder) {
    this.coder = coder;
    dictionary = coder.views.dictionary();
    size = dictionary.size();
    pivoting =
        new ExactSolver(coder.solverGram, coder.noNegativeProducts, dictionary.typicalLength());
    growing = new GrowingActiveSet(coder.solverGram, coder.singleGram);
    products = new float[coder.signs.unknowns()];
    rhs = new double[products.length];
    unknowns = new double[products.length];
    support = new int[products.length];
  }

  @Override
  public Solution solve(Table table, int index) {
    table.read(index, row);
    if (dictionary.preparation().zerosAreMissing() || row.hasGaps()) {
      return solveMasked(prepareRead(table, index));
    }
    dictionary.preparation().apply(row);
    SparseVector rounded = row.rounded();
    double squaredLength = rounded.squaredLength();
    if (squaredLength < HUGE) {
      dictionary.layout().correlate(rounded, coder.views.byColumn(), products, size, scratch);
    }
    return solve(table, index, squaredLength, products, new float[0]);
  }

  /**
   * Encodes a row, given its squared length, which is NaN if it has gaps, its products with the
   * atoms, and a guess or none.
   */
  Solution solve(Table table, int index, double squaredLength, float[] rowProducts, float[] guess) {
    System.arraycopy(rowProducts, 0, products, 0, size);
    if (suitsSinglePrecision(squaredLength)) {
      double shift = dictionary.lambda(squaredLength) / 2;
      for (int j = size; j < products.length; j++) {
        products[j] = -products[j - size];
      }
      Solution solution =
          solution(
              coder.singleGram.length > 0 ? grow(shift, squaredLength) : pivot(shift, guess),
              shift,
              squaredLength);
      if (Vectors.dot(solution.code().values(), solution.code().values())
          <= CANCELLING * CANCELLING * squaredLength) {
        return solution;
      }
    }
    return solveMasked(prepare(table, index));
  }

  private Solution solveMasked(Mask mask) {
    return masked().solve(masked().products(row), row.squaredLength(), mask, SparseVector.EMPTY);
  }

  @Override
  public Solution refit(Table table, int index, int[] atoms) {
    Mask mask = prepare(table, index);
    return masked().refit(masked().products(row), row.squaredLength(), mask, atoms);
  }

  /** The noise is Gaussian, with a variance that the row's residual must tell. */
  @Override
  public Likelihood likelihood(Table table, int index, Code around) {
    Mask mask = prepare(table, index);
    return new Likelihood(
        GramRows.of(masked().gram(mask, MathArrays.natural(size))),
        masked().products(row),
        around.withoutZeros().atoms(),
        row.squaredLength(),
        mask.observed(dictionary.preparation().width()),
        row.length(),
        1,
        false);
  }

  /** No product with a unit atom exceeds the row's length, so a short row needs no look at them. */
  private boolean suitsSinglePrecision(double squaredLength) {
    double limit = LONG_ROW * dictionary.typicalLength();
    boolean suits = squaredLength < HUGE;
    for (int j = 0; j < size && squaredLength > limit * limit / 2; j++) {
      suits &= Math.abs(products[j]) <= limit;
    }
    return suits;
  }

  /**
   * Solves for a large dictionary. Like {@link #pivot}, it sets the support and its unknowns, and
   * returns the support's size.
   */
  private int grow(double shift, double squaredLength) {
    double negligible =
        ExactSolver.negligible(
            growing.solve(products, shift, 2 * CANCELLING * CANCELLING * squaredLength),
            dictionary.typicalLength());
    int count = 0;
    for (int p = 0; p < growing.size(); p++) {
      support[count] = growing.member(p);
      unknowns[support[count]] = growing.value(p);
      count += growing.value(p) > negligible ? 1 : 0;
    }
    return count;
  }

  private int pivot(double shift, float[] guess) {
    for (int j = 0; j < rhs.length; j++) {
      rhs[j] = products[j] - shift;
      unknowns[j] = guess.length == 0 ? 0 : Math.max(0, j < size ? guess[j] : -guess[j - size]);
    }

    pivoting.solve(rhs, unknowns);
    int count = 0;
    for (int j = 0; j < rhs.length; j++) {
      support[count] = j;
      count += unknowns[j] > 0 ? 1 : 0;
    }
    return count;
  }

  /** At the optimum, an atom's term of ‖x‖² − J is g·(b − λ/2). */
  private Solution solution(int count, double shift, double squaredLength) {
    Code code = new Code(new int[count], new double[count]);
    double[] gains = new double[count];
    for (int p = 0; p < count; p++) {
      int j = support[p];
      code.atoms()[p] = j % size;
      code.values()[p] = j < size ? unknowns[j] : -unknowns[j];
      gains[p] = unknowns[j] * (products[j] - shift);
    }
    return new Solution(code, gains, squaredLength, squaredLength - Vectors.sum(gains));
  }

  private Mask prepare(Table table, int index) {
    table.read(index, row);
    return prepareRead(table, index);
  }

  /** Prepares the row that has just been read. */
  private Mask prepareRead(Table table, int index) {
    row.requireFinite(table, index);
    dictionary.preparation().apply(row);
    coder.filling.fill(row, table, index);
    return Mask.takeFrom(row, dictionary.preparation());
  }

  private MaskedSolver masked() {
    masked = masked == null ? new MaskedSolver(coder.views) : masked;
    return masked;
  }
}
