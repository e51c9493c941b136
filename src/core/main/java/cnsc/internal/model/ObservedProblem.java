package cnsc.internal.model;

import cnsc.internal.host.Row;
import cnsc.internal.math.Vectors;
import cnsc.internal.solve.ExactSolver;
import java.util.Arrays;

/**
 * Encodes a prepared row in double precision, on its observed columns alone. It keeps the Gram
 * matrix of the last pattern of gaps, which the next row often shares. For one thread.
 */
final class ObservedProblem {
  /** An atom with less of its squared length in the observed columns gets no code. */
  private static final double UNSEEN = 1e-10;

  private static final int GUESSING_SWEEPS = 6;

  private final Encoder encoder;
  private final double[][] byColumn;
  private final boolean[] unseen;
  private int[] gaps = {};
  private ExactSolver solver;

  ObservedProblem(Encoder encoder) {
    this.encoder = encoder;
    byColumn = encoder.wideAtomsByColumn();
    unseen = new boolean[encoder.atoms.length];
    solver = solver(encoder.solverGram);
  }

  /** Sets the right-hand side and its solution, and returns the observed values' squared length. */
  double solve(Row row, double[] rhs, double[] solution) {
    int[] missing = new int[row.count()];
    int[] observed = new int[row.count()];
    double[] values = new double[row.count()];
    int gapCount = 0;
    int count = 0;
    for (int t = 0; t < row.count(); t++) {
      double value = row.value(t);
      missing[gapCount] = row.column(t);
      observed[count] = row.column(t);
      values[count] = value;
      gapCount += Double.isNaN(value) ? 1 : 0;
      count += Math.abs(value) > 0 ? 1 : 0;
    }
    if (!Arrays.equals(gaps, 0, gaps.length, missing, 0, gapCount)) {
      gaps = Arrays.copyOf(missing, gapCount);
      solver = solver(encoder.signs.gram(observedGram()));
    }
    double[] negated = new double[unseen.length];
    Vectors.subtractRows(byColumn, observed, count, values, negated, negated.length);
    for (int j = 0; j < unseen.length; j++) {
      encoder.signs.set(j, unseen[j] ? 0 : -negated[j], 0, rhs, solution);
    }
    solver.guess(rhs, solution, GUESSING_SWEEPS);
    solver.solve(rhs, solution);
    return Vectors.dot(values, values, count);
  }

  private ExactSolver solver(double[][] gram) {
    return new ExactSolver(gram, false, encoder.dictionary.typicalLength());
  }

  /** F·Fᵀ less the gaps' part of it. */
  private double[][] observedGram() {
    int r = unseen.length;
    double[][] gram = new double[r][];
    double[] entries = new double[gaps.length];
    for (int j = 0; j < r; j++) {
      int[] columns = new int[gaps.length];
      int count = 0;
      for (int column : gaps) {
        columns[count] = column;
        entries[count] = encoder.atoms[j][column];
        count += Vectors.oneIfNonzero(encoder.atoms[j][column]);
      }
      gram[j] = encoder.gram[j].clone();
      Vectors.subtractRows(byColumn, columns, count, entries, gram[j], j + 1);
      unseen[j] = gram[j][j] < UNSEEN;
      for (int l = 0; l <= j; l++) {
        gram[j][l] = unseen[j] || unseen[l] ? (l == j ? 1 : 0) : gram[j][l];
        gram[l][j] = gram[j][l];
      }
    }
    return gram;
  }
}
