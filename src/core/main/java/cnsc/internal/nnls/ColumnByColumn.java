package cnsc.internal.nnls;

import cnsc.internal.linalg.Ranges;
import cnsc.internal.linalg.Workers;
import java.util.function.Function;

/** Solves each column on its own, in double precision, with a solver made for the Gram matrix. */
public record ColumnByColumn(Function<double[][], ColumnSolver> method) implements HalfStep {
  /** Each task makes one solver, whose cost is shared by this many columns. */
  private static final int COLUMNS_PER_TASK = 128;

  @Override
  public void improve(Quadratic problem, float[][] values, Workers workers) {
    int r = problem.size();
    Signs signs = new Signs(r, problem.penalty(), problem.signed());
    double[][] gram = signs.gram(problem.gram());
    workers.run(
        Ranges.ofAtMost(COLUMNS_PER_TASK, problem.columns()),
        100.0 * r * r * problem.columns(),
        (from, to, scratch) -> {
          ColumnSolver solver = method.apply(gram);
          double[] c = new double[signs.unknowns()];
          double[] v = new double[signs.unknowns()];
          for (int i = from; i < to; i++) {
            Workers.stopIfInterrupted();
            for (int j = 0; j < r; j++) {
              signs.set(j, problem.rhs()[j][i], values[j][i], c, v);
            }
            solver.solve(c, v);
            for (int j = 0; j < r; j++) {
              values[j][i] = (float) signs.get(j, v);
            }
          }
        });
  }
}
