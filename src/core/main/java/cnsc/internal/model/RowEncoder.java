package cnsc.internal.model;

import cnsc.internal.data.Preparation;
import cnsc.internal.data.SparseRow;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import cnsc.internal.math.Scratch;
import cnsc.internal.solve.ExactSolver;
import org.jspecify.annotations.Nullable;

/** Encodes one row at a time, with the bits that a batch gives it. For one thread. */
public final class RowEncoder {
  /** Beyond this many typical lengths, single precision would miss the promised accuracy. */
  private static final double LONG_ROW = 16;

  /** Beyond this squared length, a value may have overflowed single precision. */
  private static final double HUGE = 1e60;

  private static final int GUESSING_SWEEPS = 6;

  /**
   * One row's result.
   *
   * @param rowLength what the row was divided by, for {@link Dictionary#decode}
   */
  public record Coded(double[] code, double rowLength) {}

  private final Encoder encoder;
  private final Preparation preparation;
  private final ExactSolver solver;
  private final Row row = new Row();
  private final Scratch scratch = new Scratch();
  private final float[] products;
  private final double[] rhs;
  private final double[] solution;
  private final double[] gains;
  private double squaredLength;
  private @Nullable ObservedProblem observed;

  RowEncoder(Encoder encoder) {
    this.encoder = encoder;
    preparation = encoder.dictionary.preparation();
    solver =
        new ExactSolver(
            encoder.solverGram, encoder.noNegativeProducts, encoder.dictionary.typicalLength());
    products = new float[encoder.atoms.length];
    rhs = new double[encoder.signs.unknowns()];
    solution = new double[rhs.length];
    gains = new double[products.length];
  }

  /** Encodes one row of a table. */
  public Coded encode(Table table, int index) {
    encoder.requireWidth(table);
    table.read(index, row);
    double rowLength = preparation.apply(row);
    SparseRow rounded = SparseRow.of(row);
    squaredLength = rounded.squaredLength();
    encoder
        .dictionary
        .layout()
        .correlate(rounded, encoder.atomsByColumn(), products, products.length, scratch);
    if (suitsSinglePrecision()) {
      for (int j = 0; j < products.length; j++) {
        encoder.signs.set(j, products[j], 0, rhs, solution);
      }
      solver.guess(rhs, solution, GUESSING_SWEEPS);
      solver.solve(rhs, solution);
    } else {
      solveWithCare(table, index);
    }
    return new Coded(code(), rowLength);
  }

  /** Encodes row i of a batch, given the batch's products with the atoms and a guess. */
  double[] finish(
      Table table, int i, double rowSquaredLength, float[][] batchProducts, float[][] guesses) {
    squaredLength = rowSquaredLength;
    for (int j = 0; j < products.length; j++) {
      products[j] = batchProducts[j][i];
      encoder.signs.set(j, products[j], guesses[j][i], rhs, solution);
    }
    if (suitsSinglePrecision()) {
      solver.solve(rhs, solution);
    } else {
      solveWithCare(table, i);
    }
    return code();
  }

  void addLastRow(double weight, double[] code, Totals totals) {
    if (weight > 0) {
      totals.add(weight, squaredLength, code, gains);
    }
  }

  private boolean suitsSinglePrecision() {
    double limit = LONG_ROW * encoder.dictionary.typicalLength();
    boolean suits = squaredLength < HUGE;
    for (float product : products) {
      suits &= Math.abs(product) <= limit;
    }
    return suits;
  }

  /**
   * Reads the row again, names an infinite value, and works in double precision around any gaps.
   */
  private void solveWithCare(Table table, int index) {
    table.read(index, row);
    row.requireFinite(table, index);
    preparation.apply(row);
    if (observed == null) {
      observed = new ObservedProblem(encoder);
    }
    squaredLength = observed.solve(row, rhs, solution);
  }

  private double[] code() {
    double[] code = new double[products.length];
    for (int j = 0; j < code.length; j++) {
      double value = encoder.signs.get(j, solution);
      code[encoder.order[j]] = value * preparation.unit();
      gains[encoder.order[j]] = value < 0 ? -value * rhs[code.length + j] : value * rhs[j];
    }
    return code;
  }
}
