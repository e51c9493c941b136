package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.loss.Statistics;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The one loop of all losses and solvers: codes, then atoms, on one batch after another. It owns
 * the budget and the history of a start.
 */
final class Loop {
  /** Iterations that a stage leaves for those after it. */
  private static final int RESERVED = 3;

  /** Each trial takes about half as long as the descent, and later ones seldom gain. */
  private static final int MOST_TRIALS = 3;

  final List<Iteration> history = new ArrayList<>();

  /** The atoms that were given to other parts of the data. */
  final BitSet replaced = new BitSet();

  private final Listener listener;
  private final UnaryOperator<Statistics> completion;
  private final int budget;

  /**
   * What a descent leaves: its last batch, and whether the stopping rule ended it, and not the
   * budget.
   */
  record Outcome(Batch batch, boolean settled) {}

  /** How a run of iterations ended. */
  private record Lap(double loss, boolean settled, Statistics statistics) {}

  /** Takes what adds to a batch's statistics any that stand for other rows. */
  Loop(int budget, Listener listener, UnaryOperator<Statistics> completion) {
    this.budget = budget;
    this.listener = listener;
    this.completion = completion;
  }

  /** The iterations that remain of the budget. */
  int left() {
    return budget - history.size();
  }

  /** So many iterations, less a few, and at most half, for a polish. */
  static int beforePolish(int iterations) {
    return iterations - Math.min(RESERVED, (iterations + 1) / 2);
  }

  /** Goes through the stages in at most so many iterations. The atoms change in place. */
  Outcome descend(Problem problem, List<Stage> stages, int most) {
    int end = history.size() + (problem.block().energy() > 0 ? Math.min(most, left()) : 0);
    boolean settled = true;
    for (Stage stage : stages.subList(0, stages.size() - 1)) {
      int allowed = Math.min(stage.most(), beforePolish(end - history.size()));
      settled &=
          allowed == 0
              || run(problem, stage, stage.batch().get(), history.size() + allowed)
              || stage.role() == Stage.Role.ROUGH;
    }
    Stage last = stages.get(stages.size() - 1);
    Batch batch = last.batch().get();
    int allowed = Math.min(last.most(), end - history.size());
    return new Outcome(
        batch, (allowed == 0 || run(problem, last, batch, history.size() + allowed)) && settled);
  }

  /**
   * Settles on one batch, and then tries to leave that minimum by replacing the atoms that earn
   * least. A trial that does not lower the loss is undone.
   */
  private boolean run(Problem problem, Stage stage, Batch batch, int end) {
    int first = history.size();
    Lap best = iterate(problem, stage, batch, stage.headStart(), end);
    boolean tries =
        stage.role() == Stage.Role.MAIN
            && !problem.isPublished()
            && problem.settings().get(Setting.COMPRESSION) != Compression.GAUSSIAN;
    for (int trial = 0;
        trial < MOST_TRIALS
            && tries
            && best.settled()
            && end - history.size() > (history.size() - first) / 2;
        trial++) {
      float[][] atoms = Vectors.copy(problem.atoms());
      float[][] codes = Vectors.copy(batch.codesByAtom());
      BitSet changed =
          batch.replaceAtoms(
              best.statistics(),
              tolerance(problem, stage)
                  / 2
                  * StoppingRule.scale(best.loss())
                  * best.statistics().size());
      Lap next = changed.isEmpty() ? best : iterate(problem, stage, batch, 0, end);
      if (!(next.loss() < best.loss())) {
        System.arraycopy(atoms, 0, problem.atoms(), 0, atoms.length);
        System.arraycopy(codes, 0, batch.codesByAtom(), 0, codes.length);
        break;
      }
      replaced.or(changed);
      best = next;
    }
    return best.settled();
  }

  private Lap iterate(Problem problem, Stage stage, Batch batch, int headStart, int end) {
    boolean polishes = stage.role() == Stage.Role.POLISH;
    StoppingRule rule = new StoppingRule(polishes, headStart);
    Momentum momentum = new Momentum(problem, batch);
    for (int step = 1; ; step++) {
      Statistics statistics = completion.apply(batch.improveCodes());
      double loss = statistics.loss(problem, false);
      boolean counts = step % batch.steps() == 0 || polishes;
      if (counts) {
        history.add(new Iteration(loss, statistics.isEstimate()));
        listener.iterated(history.get(history.size() - 1), problem.atoms(), batch.codesByAtom());
        rule.add(loss);
      }
      batch.rescale(statistics.improveAtoms(problem, history.size()));
      if (polishes) {
        rule.add(statistics.loss(problem, true));
      }
      if (counts && (rule.isSettled(tolerance(problem, stage)) || history.size() >= end)) {
        return new Lap(
            rule.best(),
            rule.isSettled(
                Math.max(1, stage.looseness()) * problem.settings().get(Setting.TOLERANCE)),
            statistics);
      }
      if (!polishes && !problem.isPublished()) {
        BitSet fresh =
            batch.hasUselessAtoms(statistics) ? batch.replaceAtoms(statistics, 0) : new BitSet();
        replaced.or(fresh);
        // The loss may rise while atoms are replaced, which must not look like settling.
        rule = fresh.isEmpty() ? rule : new StoppingRule(false, headStart);
        momentum.push(loss, fresh);
      }
    }
  }

  private static double tolerance(Problem problem, Stage stage) {
    return stage.looseness() * problem.settings().get(Setting.TOLERANCE);
  }
}
