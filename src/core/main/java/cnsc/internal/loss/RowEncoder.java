package cnsc.internal.loss;

import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Scratch;
import cnsc.internal.linalg.SparseVector;
import cnsc.internal.nnls.ExactSolver;
import cnsc.internal.nnls.GrowingActiveSet;
import cnsc.internal.nnls.Signs;
import cnsc.internal.prepare.Observations;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.Survey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Encodes one row at a time, with the bits that a batch gives it. For one thread. */
public final class RowEncoder {
  /** Beyond this many typical lengths, single precision would miss the promised accuracy. */
  private static final double LONG_ROW = 16;

  /** Beyond this squared length, a value may have overflowed single precision. */
  private static final double HUGE = 1e60;

  /**
   * A code this many times as long as its row mixes nearly dependent atoms that cancel, which
   * magnifies the rounding error of their products.
   */
  private static final double CANCELLING = 4;

  private static final int GUESSING_SWEEPS = 6;

  /**
   * One row's result.
   *
   * @param rowLength what the row was divided by, for {@link Dictionary#decode}
   */
  public record Coded(Code code, double rowLength) {}

  private final Encoder encoder;
  private final Preparation preparation;
  private final int size;
  private final ExactSolver solver;
  private final @Nullable GrowingActiveSet growing;
  private final @Nullable PoissonProblem counts;
  private final Row row = new Row();
  private final Scratch scratch = new Scratch();
  private final float[] products;
  private final double[] rhs;
  private final double[] solution;
  private final int[] atoms;
  private final double[] values;
  private final double[] gains;
  private int count;
  private double squaredLength;
  private @Nullable ObservedProblem observed;

  RowEncoder(Encoder encoder) {
    this.encoder = encoder;
    preparation = encoder.dictionary.preparation();
    size = encoder.atoms.length;
    solver =
        new ExactSolver(
            encoder.solverGram, encoder.noNegativeProducts, encoder.dictionary.typicalLength());
    growing =
        encoder.singleGram == null
            ? null
            : new GrowingActiveSet(encoder.solverGram, encoder.singleGram);
    counts = encoder.dictionary.background() == null ? null : new PoissonProblem(encoder);
    products = new float[encoder.signs.unknowns()];
    rhs = new double[products.length];
    solution = new double[rhs.length];
    atoms = new int[rhs.length];
    values = new double[rhs.length];
    gains = new double[rhs.length];
  }

  /** Encodes one row of a table. */
  public Coded encode(Table table, int index) {
    preparation.requireWidth(table);
    table.read(index, row);
    double rowLength = preparation.apply(row);
    SparseVector rounded = row.rounded();
    squaredLength = rounded.squaredLength();
    encoder
        .dictionary
        .layout()
        .correlate(rounded, encoder.atomsByColumn(), products, size, scratch);
    return new Coded(solve(table, index, null), rowLength);
  }

  /** Encodes row i of a batch, given its products with the atoms and, for few atoms, a guess. */
  Code finish(
      Table table, int i, double rowSquaredLength, float[] rowProducts, float @Nullable [] guess) {
    squaredLength = rowSquaredLength;
    System.arraycopy(rowProducts, 0, products, 0, size);
    return solve(table, i, guess);
  }

  void addLastRow(double weight, Code code, Totals totals) {
    if (counts != null) {
      totals.add(weight, counts.backgroundDeviance(), counts.deviance(), code.atoms(), gains);
      return;
    }
    double explained = 0;
    for (int t = 0; t < count; t++) {
      explained += gains[t];
    }
    totals.add(weight, squaredLength, squaredLength - explained, code.atoms(), gains);
  }

  private Code solve(Table table, int index, float @Nullable [] guess) {
    count = 0;
    boolean single = suitsSinglePrecision();
    if (single && growing != null) {
      grow(growing);
    } else if (single) {
      pivot(guess);
    }
    if (!single || cancels()) {
      count = 0;
      solveWithCare(table, index);
    }
    return new Code(Arrays.copyOf(atoms, count), Arrays.copyOf(values, count));
  }

  private void grow(GrowingActiveSet set) {
    for (int j = size; j < products.length; j++) {
      products[j] = -products[j - size];
    }
    double shift = lambda() / 2;
    double negligible =
        ExactSolver.negligible(
            set.solve(products, shift, 2 * CANCELLING * CANCELLING * squaredLength),
            encoder.dictionary.typicalLength());
    for (int p = 0; p < set.size(); p++) {
      if (set.value(p) > negligible) {
        int unknown = set.member(p);
        keep(
            unknown % size,
            unknown < size ? set.value(p) : -set.value(p),
            set.value(p) * (products[unknown] - shift));
      }
    }
  }

  private double lambda() {
    return encoder.dictionary.lambda(squaredLength);
  }

  private void pivot(float @Nullable [] guess) {
    Signs signs = encoder.signs.withPenalty(lambda());
    for (int j = 0; j < size; j++) {
      signs.set(j, products[j], guess == null ? 0 : guess[j], rhs, solution);
    }
    if (guess == null) {
      solver.guess(rhs, solution, GUESSING_SWEEPS);
    }
    solver.solve(rhs, solution);
    for (int j = 0; j < size; j++) {
      double value = signs.get(j, solution);
      if (value != 0) {
        keep(j, value, Math.abs(value) * rhs[value > 0 ? j : size + j]);
      }
    }
  }

  /** No product with a unit atom exceeds the row's length, so a short row needs no look at them. */
  private boolean suitsSinglePrecision() {
    double limit = LONG_ROW * encoder.dictionary.typicalLength();
    boolean suits = squaredLength < HUGE && !encoder.dictionary.solvesByValues();
    for (int j = 0; j < size && squaredLength > limit * limit / 2; j++) {
      suits &= Math.abs(products[j]) <= limit;
    }
    return suits;
  }

  private boolean cancels() {
    double squares = 0;
    for (int t = 0; t < count; t++) {
      double value = values[t] / preparation.unit();
      squares += value * value;
    }
    return squares > CANCELLING * CANCELLING * squaredLength;
  }

  /**
   * Reads the row again, names an infinite value, and works in double precision around any gaps.
   */
  private void solveWithCare(Table table, int index) {
    table.read(index, row);
    row.requireFinite(table, index);
    for (int t = 0; counts != null && t < row.count(); t++) {
      if (row.value(t) < 0) {
        throw Survey.notACount(table, index, row.column(t), row.value(t));
      }
    }
    preparation.apply(row);
    squaredLength = row.squaredLength();
    keep(
        counts == null
            ? observed().solve(Observations.of(row, preparation), lambda())
            : counts.solve(Observations.sparse(row)));
  }

  /** A row's code again, without the penalty, on the atoms that it uses. */
  public Coded refit(Table table, int index, Code code) {
    table.read(index, row);
    double rowLength = preparation.apply(row);
    if (encoder.dictionary.lambda() == 0 || code.atoms().length == 0) {
      return new Coded(code, rowLength);
    }
    count = 0;
    keep(
        observed()
            .refit(
                Observations.of(row, preparation),
                Arrays.stream(code.atoms()).map(j -> encoder.place[j]).sorted().toArray()));
    return new Coded(
        new Code(Arrays.copyOf(atoms, count), Arrays.copyOf(values, count)), rowLength);
  }

  private ObservedProblem observed() {
    if (observed == null) {
      observed = new ObservedProblem(encoder);
    }
    return observed;
  }

  private void keep(ObservedProblem.Solution found) {
    for (int p = 0; p < found.atoms().length; p++) {
      if (found.values()[p] != 0) {
        keep(found.atoms()[p], found.values()[p], found.gains()[p]);
      }
    }
  }

  /** Appends an atom, in the encoder's order, to the code. Its gain is its term of ‖x‖² − J. */
  private void keep(int atom, double value, double gain) {
    atoms[count] = encoder.order[atom];
    values[count] = value * preparation.unit();
    gains[count++] = gain;
  }
}
