package cnsc.internal.descent;

import cnsc.Iteration;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Factors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Statistics;
import cnsc.spi.Choices.Compression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one loop of all losses and solvers: it improves the codes and then the atoms, until the loss
 * settles.
 *
 * @param earlier in an update, the rows that the model has seen before
 */
public record Loop(Listener listener, @Nullable EarlierRows earlier, Workers workers) {
  /** Each trial takes about half as long as the descent, and later ones seldom gain. */
  private static final int MOST_TRIALS = 3;

  /** This loop without a listener, for descents that are no part of the fit's history. */
  Loop quiet() {
    return new Loop(Listener.NONE, earlier, workers);
  }

  /**
   * Runs a stage until it settles, or until the history has {@code end} iterations. A main stage
   * then tries to leave its minimum by replacing atoms, and keeps each trial that lowers the loss.
   */
  Descent run(Descent from, Stage stage, Method method, int end) {
    if (from.history().size() >= end || stage.rows().block().energy() == 0) {
      return from;
    }
    Descent best = iterate(from, stage, method, end, Double.POSITIVE_INFINITY);
    boolean tries =
        stage.role() == Stage.Role.MAIN
            && stage.solvers().areAccelerated()
            && method.sketching().compression() != Compression.GAUSSIAN;
    for (int trial = 0; tries && trial < MOST_TRIALS; trial++) {
      int done = best.history().size();
      if (!best.settled() || end - done <= (done - from.history().size()) / 2) {
        break;
      }
      Descent start = new Replacement(problem(best.factors(), stage), method, done).applyTo(best);
      if (start == null) {
        break;
      }
      Descent next = iterate(start, stage, method, end, best.loss());
      if (!(next.loss() < best.loss())) {
        return new Descent(best.factors(), best.loss(), next.history(), true, best.replaced());
      }
      boolean gained =
          best.loss() - next.loss() > method.tolerance() * StoppingRule.scale(best.loss());
      best = next;
      if (!gained) {
        break;
      }
    }
    return best;
  }

  private Descent iterate(Descent from, Stage stage, Method method, int end, double toBeat) {
    Problem problem = problem(from.withAtoms(float[]::clone).factors(), stage);
    Batch batch = stage.batches().apply(problem);
    EarlierRows.StandIn before = earlier == null ? null : method.loss().earlier(earlier, workers);
    boolean polishes = stage.role() == Stage.Role.POLISH;
    boolean extrapolates = !polishes && stage.solvers().areAccelerated();

    int window = Math.min(stage.window(), method.iterations() / 4);
    StoppingRule rule =
        new StoppingRule(
            stage.role() == Stage.Role.ROUGH ? 0 : method.tolerance(), polishes, window, toBeat);
    Momentum momentum = new Momentum(problem);
    List<Iteration> history = new ArrayList<>(from.history());
    while (true) {
      Statistics statistics = batch.improveCodes();
      if (before != null) {
        statistics.add(before.statistics(problem));
      }
      double loss = statistics.loss(problem, false);
      // A trial is undone unless it gains, so until then the fit stands at the loss before it.
      double shown = loss + statistics.relativePriorCost();
      double ceiling = Double.isFinite(toBeat) ? history.get(history.size() - 1).loss() : toBeat;
      Iteration step = new Iteration(Math.min(shown, ceiling), statistics.isEstimate());
      history.add(step);
      listener.iterated(step, batch::factors);
      rule.add(loss);
      double[] growth = statistics.improveAtoms(problem, history.size());
      if (polishes) {
        rule.add(statistics.loss(problem, true));
      }
      boolean ends = rule.isSettled() || history.size() >= end;
      batch.follow(growth, extrapolates && !ends ? momentum.push(loss) : 0);
      if (ends) {
        return new Descent(
            batch.factors(), rule.loss(), history, rule.isSettled(), from.replaced());
      }
    }
  }

  private Problem problem(Factors start, Stage stage) {
    return new Problem(stage.rows(), start, stage.solvers(), earlier, workers);
  }
}
