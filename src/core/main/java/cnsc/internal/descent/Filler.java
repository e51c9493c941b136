package cnsc.internal.descent;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Solvers;
import cnsc.internal.loss.squared.FilledLoss;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Purpose;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Setting;
import java.util.BitSet;
import java.util.Set;

/** Fits the small dictionary that fills the gaps for a large one: see {@link FilledLoss}. */
public final class Filler {
  /**
   * A filler costs its atoms' square for each gap. With this many, a large dictionary filled digits
   * and planted tables as well as one of 120 atoms did alone, and in less time.
   */
  private static final int ATOMS = 64;

  /** A fit's fills have settled after so many iterations, though its atoms have not. */
  private static final int ITERATIONS = 20;

  private Filler() {}

  /**
   * The method with a filler for these rows, if it needs one. Ratings are too sparse to fill, and
   * fixed atoms are known to explain the observed values.
   */
  public static Method addedTo(Method method, TrainingRows rows, Workers workers) {
    boolean needed =
        Dictionary.isLarge(method.atoms())
            && method.loss() instanceof SquaredLoss
            && rows.prepared().hasMasks()
            && !rows.prepared().preparation().zerosAreMissing()
            && method.penalty().fixed().isEmpty()
            && method.iterations() > 0;
    if (!needed) {
      return method;
    }
    Method own = method(method, Math.min(ATOMS, rows.prepared().block().width() + 1), ITERATIONS);
    Schedule schedule = Schedule.of(rows, own, new Loop(Listener.NONE, null, workers));
    Dictionary fitted = schedule.atomsFrom(0);
    Prior prior = requireNonNull(schedule.withPrior(fitted).prior());
    return method.withLoss(
        new FilledLoss(fitted.withPrior(prior.about(rows.weight(), rows.observedShares()))));
  }

  /**
   * The method of an update, with its model's filler, if it has one, improved by the new rows.
   *
   * @param earlierWeight that of the earlier rows, in the user's unit
   */
  public static Method updatedIn(
      Method method, TrainingRows rows, double earlierWeight, Workers workers) {
    if (!(method.loss() instanceof FilledLoss loss)) {
      return method;
    }
    Dictionary old = loss.filler();
    // Atoms are given to new parts only once the descent has settled.
    Method own = method(method, old.size(), method.iterations());
    EarlierRows earlier =
        new EarlierRows(
            old,
            requireNonNull(old.prior()),
            Vectors.ones(old.size()),
            earlierWeight / rows.weightUnit());
    Schedule schedule = Schedule.of(rows, own, new Loop(Listener.NONE, earlier, workers));
    Dictionary start = old.with(own.loss(), own.penalty().on(rows, old.size())).withPrior(null);
    Codes codes = Codes.of(schedule, schedule.descend(Descent.from(start)).factors());
    return method.withLoss(new FilledLoss(codes.after(earlier, schedule).dictionary()));
  }

  /**
   * The method of a filler of so many atoms. The usual penalty leaves it spare atoms for the parts
   * that an update brings.
   */
  private static Method method(Method large, int atoms, int iterations) {
    Penalty signs = large.penalty();
    return new Method(
        new SquaredLoss(),
        atoms,
        new Penalty(
            Setting.SPARSITY.byDefault(),
            SparsityAs.RELATIVE,
            Penalty.PerRow.NEVER,
            0,
            signs.signedCodes(),
            signs.signedAtoms(),
            new BitSet()),
        new Solvers(Solver.COORDINATE, true, false, false),
        new Method.Sketching(Compression.AUTO, 0, 0, 0, true, Purpose.RESULT),
        iterations,
        Setting.TOLERANCE.byDefault(),
        large.seed(),
        1,
        Set.of());
  }
}
