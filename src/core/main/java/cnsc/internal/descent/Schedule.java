package cnsc.internal.descent;

import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.squared.FilledCodes;
import cnsc.internal.loss.squared.MaskedCodes;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;

/**
 * The stages of every descent, in their order. The first two run on the sketch, and the third on
 * the rows in memory if the sketch was not exact; {@link Passes} ends a fit whose rows are a
 * sample.
 */
public record Schedule(TrainingRows rows, Sketch sketch, Method method, Loop loop) {
  /** A polish takes one to three iterations, which the stages before it must leave. */
  private static final int RESERVED = 3;

  /**
   * With gaps, the first iterations take the codes as certain, so that the prior does not switch
   * weak atoms off before they have found their parts. There are so many once half of the cells are
   * gaps. They lowered the loss by 0.2% on speech, 1.4% on a planted table and 5.6% on digits.
   */
  private static final int CERTAIN_STEPS = 10;

  /**
   * The atoms of dense rows overlap, and a singular start leaves them on a plateau for some
   * iterations. Judging by three in place of these lost 0.7% on faces, 1.1% on genes and 1.8% on
   * digits.
   */
  private static final int PLATEAU = 16;

  /**
   * The most steps that learn the prior after a fit with filled gaps. With two, the fills of narrow
   * tables were 8% worse, and with thirty under 1% better.
   */
  private static final int PRIOR_STEPS = 8;

  /** Sketches the rows, and schedules descents on them. */
  public static Schedule of(TrainingRows rows, Method method, Loop loop) {
    return new Schedule(rows, Sketch.of(rows.prepared(), method, null, loop), method, loop);
  }

  /** This schedule on other workers, and without its listener. */
  Schedule quietlyOn(Workers workers) {
    return new Schedule(rows, sketch, method, new Loop(Listener.NONE, loop.earlier(), workers));
  }

  /** The iterations that a start may spend on the rows in memory. */
  int budget() {
    return rows.source() == null ? method.iterations() : beforePolish(method.iterations());
  }

  /** The atoms that one {@link Start} leads to, for a dictionary that only serves another fit. */
  public Dictionary atomsFrom(int number) {
    Start start = new Start(this, rows.dictionary(method, new float[0][]));
    return descend(Descent.from(start.atoms(number, loop.workers()))).dictionary();
  }

  /** Goes through the stages in memory. */
  public Descent descend(Descent start) {
    return descend(start, budget());
  }

  /** Goes through the stages in memory, until the history has at most {@code end} iterations. */
  Descent descend(Descent start, int end) {
    return polish(onSketch(start, end), end);
  }

  /** The stages on the sketch, which leave a polish its iterations. The atoms have all columns. */
  Descent onSketch(Descent start, int end) {
    int early = start.history().size() + beforePolish(end - start.history().size());
    Stage main =
        new Stage(
            Stage.Role.MAIN, sketch.rows(), method.solvers(), sketch.batches(), window(start));
    Descent roughly = withCertainCodes(start, early - start.history().size());
    if (!sketch.needsPolish()) {
      return loop.run(roughly, main, method, end);
    }
    return early == roughly.history().size()
        ? roughly
        : sketch.widen(
            loop.run(roughly.withAtoms(sketch::narrow), main, method, early), loop.workers());
  }

  /** The stage on the rows in memory, if the sketch was not exact. */
  public Descent polish(Descent near) {
    return polish(near, budget());
  }

  private Descent polish(Descent near, int end) {
    if (!sketch.needsPolish()) {
      return near;
    }

    Stage polish =
        new Stage(
            Stage.Role.POLISH,
            method.findsLandmarks() ? sketch.rows() : rows.prepared(),
            method.solvers(),
            sketch.fillsGaps() ? FilledCodes::new : method.loss()::batch,
            1);
    Descent polished = loop.run(near, polish, method, end);
    return polished.withSettled(near.settled() && polished.settled());
  }

  /**
   * The dictionary with the prior that its rows with gaps are encoded under. If the atoms did not
   * come from a descent, the prior is learned by one in which they cannot move.
   */
  public Dictionary withPrior(Dictionary dictionary) {
    if (dictionary.prior() != null || !masksSquares()) {
      return dictionary;
    }
    Constraint held = dictionary.constraint().withAllFixed(dictionary.size());
    Descent start = Descent.from(dictionary.with(method.loss(), held));
    Descent learned;
    if (sketch.fillsGaps()) {
      PreparedRows few = sketch.rows().sample(Plan.ampleRows(dictionary.size()), method.seed());
      Stage stage = new Stage(Stage.Role.ROUGH, few, method.solvers(), method.loss()::batch, 1);
      learned = loop.quiet().run(start, stage, method, PRIOR_STEPS);
    } else {
      learned = quietlyOn(loop.workers()).descend(start, Math.max(1, budget()));
    }
    return dictionary.withPrior(learned.dictionary().prior());
  }

  /** Whether the loss is the squared error of rows with gaps. */
  boolean masksSquares() {
    return rows.prepared().hasMasks() && method.loss() instanceof SquaredLoss;
  }

  /**
   * The start after a few steps, but at most so many, that take the codes as certain. They lower
   * another loss than the later ones, so they are no part of the history.
   */
  private Descent withCertainCodes(Descent start, int most) {
    Stage rough =
        new Stage(
            Stage.Role.ROUGH,
            sketch.rows(),
            method.solvers(),
            problem -> new MaskedCodes(problem, true),
            1);
    int end = start.history().size() + Math.min(most, certainSteps());
    Descent moved = loop.quiet().run(start, rough, method, end);
    return new Descent(
        moved.factors(), start.loss(), start.history(), start.settled(), start.replaced());
  }

  private int certainSteps() {
    double gaps = 1 - rows.prepared().observedShare();
    return masksSquares() && !sketch.fillsGaps() && loop.earlier() == null
        ? (int) (CERTAIN_STEPS * Math.min(1, 2 * gaps))
        : 0;
  }

  /**
   * On a sketch, the loss has settled only when the work of one exact iteration hardly lowers it.
   */
  private int window(Descent start) {
    if (method.solvers().sparseCodes()
        || (rows.prepared().hasMasks() && !sketch.fillsGaps())
        || !(method.loss() instanceof SquaredLoss)) {
      return 1;
    }
    Shape shape = Shape.of(rows.prepared().block());
    Plan plan = sketch.plan();
    boolean fresh = start.history().isEmpty() && loop.earlier() == null;
    return Math.max(
        fresh && shape.layout() == Layout.DENSE ? PLATEAU : 1,
        plan == null ? 1 : (int) plan.saving(shape, method.atoms()));
  }

  /** So many iterations, less a few, and at most half, for a polish. */
  private static int beforePolish(int iterations) {
    return iterations - Math.min(RESERVED, (iterations + 1) / 2);
  }
}
