package cnsc.internal.fit;

import cnsc.Iteration;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.ArrayList;
import java.util.List;

/** What all steps of a fit from one start share: its options, history, listener and workers. */
final class Run {
  /** Iterations that a stage on part of the data leaves for the polish on all of it. */
  private static final int RESERVED = 3;

  final Settings settings;
  final Workers workers;

  /** The number of atoms, first in the dictionary, that the user gave. */
  final int givenAtoms;

  /** Whether no other start has come before. */
  final boolean isFirstStart;

  private final Listener listener;
  private final List<Iteration> history;
  private final int limit;

  Run(Settings settings, int givenAtoms, boolean isFirstStart, Listener listener, Workers workers) {
    this(
        settings,
        givenAtoms,
        isFirstStart,
        listener,
        workers,
        new ArrayList<>(),
        settings.get(Setting.ITERATIONS));
  }

  private Run(
      Settings settings,
      int givenAtoms,
      boolean isFirstStart,
      Listener listener,
      Workers workers,
      List<Iteration> history,
      int limit) {
    this.settings = settings;
    this.givenAtoms = givenAtoms;
    this.isFirstStart = isFirstStart;
    this.listener = listener;
    this.workers = workers;
    this.history = history;
    this.limit = limit;
  }

  long seed() {
    return settings.get(Setting.SEED);
  }

  double tolerance() {
    return settings.get(Setting.TOLERANCE);
  }

  /** The iterations that remain of the budget. */
  int left() {
    return limit - history.size();
  }

  /** A stage of this run, which shares its history and may spend at most so many iterations. */
  Run stage(int most) {
    return new Run(
        settings,
        givenAtoms,
        isFirstStart,
        listener,
        workers,
        history,
        history.size() + Math.min(most, left()));
  }

  /** A stage that leaves a few iterations, and at most half, for a polish. */
  Run beforePolish() {
    return stage(left() - Math.min(RESERVED, (left() + 1) / 2));
  }

  /** Spends one iteration. */
  void record(Iteration step, float[][] atoms, float[][] codes) {
    history.add(step);
    listener.iterated(step, atoms, codes);
  }

  List<Iteration> history() {
    return history;
  }

  double lastLoss() {
    return history.get(history.size() - 1).loss();
  }
}
