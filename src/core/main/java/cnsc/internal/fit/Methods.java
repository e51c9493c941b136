package cnsc.internal.fit;

import cnsc.internal.descent.Method;
import cnsc.internal.descent.Penalty;
import cnsc.internal.guess.LossGuess;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Solvers;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Purpose;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.internal.prepare.Survey;
import cnsc.internal.report.Readout;
import cnsc.internal.report.Warnings;
import cnsc.spi.Choices;
import cnsc.spi.Choices.Compression;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Choices.Solver;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Chooses the method of a fit from its options and its survey. */
public final class Methods {
  /**
   * The tolerance of the papers' solvers unless one is given. They crawl near saddles with gains
   * that look like settling, so they must gain a tenth as much as ours to stop.
   */
  private static final double PUBLISHED_TOLERANCE = Setting.TOLERANCE.byDefault() / 10;

  /** The limit under the loss KL unless one is given, as its multiplicative steps are small. */
  private static final int KL_ITERATIONS = 500;

  private Methods() {}

  /** The options with a value for each that depends on others, or on the given atoms. */
  public static Settings resolve(Settings options, Given given, Sample sample) {
    Table rows = sample.rows();
    Settings settings =
        given.settings(options, rows.names(), rows.width(), sample.standsFor()).withImplied();
    if (settings.get(Setting.PURE)) {
      Readout.requireLinear(settings.get(Setting.SCALE), Setting.PURE);
    }
    if (settings.get(Setting.SOLVER) != Solver.COORDINATE) {
      return settings.withDefault(Setting.TOLERANCE, PUBLISHED_TOLERANCE);
    }
    return settings.isPoisson()
        ? settings.withDefault(Setting.ITERATIONS, KL_ITERATIONS)
        : settings;
  }

  /** The method for surveyed rows, of whose atoms so many are given. */
  public static Method of(Settings settings, Survey survey, int given) {
    // A single row has no deviance from its own shares, so a refit is compared with equal ones.
    boolean allKnown = settings.has(Setting.DICTIONARY) && settings.get(Setting.EXTRA_ATOMS) == 0;
    double[] shares =
        allKnown ? MathArrays.normalizeArray(Vectors.ones(survey.width()), 1) : survey.shares();
    return of(settings, shares, survey.keepsNegatives(), given);
  }

  /**
   * The method, given the little that it needs of a survey.
   *
   * @param shares each attribute's share of all counts, which only the loss KL reads
   * @param hasNegatives whether the prepared rows have any
   */
  static Method of(Settings settings, double[] shares, boolean hasNegatives, int given) {
    int atoms = settings.get(Setting.ATOMS);
    Solver solver = settings.get(Setting.SOLVER);
    Compression compression = settings.get(Setting.COMPRESSION);
    boolean gaussian = compression == Compression.GAUSSIAN;
    Penalty penalty =
        new Penalty(
            settings.sparsity(),
            settings.get(Setting.SPARSITY_AS),
            perRow(settings),
            settings.get(Setting.ATOM_SPARSITY),
            settings.signedCodes(),
            settings.signedAtoms(),
            settings.fixedAtoms(given));
    return new Method(
        settings.isPoisson() ? new PoissonLoss(shares, 0) : new SquaredLoss(),
        atoms,
        penalty,
        new Solvers(
            solver,
            hasNegatives
                || settings.signedCodes()
                || gaussian
                || compression == Compression.ADAPTIVE,
            Dictionary.isLarge(atoms) && solver == Solver.COORDINATE && !gaussian,
            false),
        new Method.Sketching(
            compression,
            settings.get(Setting.SKETCH_WIDTH),
            settings.get(Setting.KD),
            settings.get(Setting.KN),
            penalty.fixed().isEmpty() && given < atoms,
            settings.get(Purpose.SETTING)),
        settings.get(Setting.ITERATIONS),
        settings.get(Setting.TOLERANCE),
        settings.get(Setting.SEED),
        settings.get(Setting.RESTARTS),
        refinements(settings, penalty));
  }

  /** What the options leave for the warnings to look for. */
  public static Warnings.Checks checks(Settings settings) {
    return new Warnings.Checks(
        !settings.has(Setting.DICTIONARY),
        settings.has(Setting.SCALE) && settings.allowsScaling(),
        settings.get(Setting.SPARSITY_AS) == SparsityAs.DENSITY ? settings.sparsity() : Double.NaN);
  }

  private static Penalty.PerRow perRow(Settings settings) {
    if (settings.has(Setting.DICTIONARY)) {
      return Penalty.PerRow.ALWAYS;
    }
    boolean open = !settings.has(Setting.SCALE) && ScaleGoal.of(settings) != ScaleGoal.UNCHANGED;
    return open ? Penalty.PerRow.IF_MANY_ARE_SHORT : Penalty.PerRow.NEVER;
  }

  private static Set<Method.Refinement> refinements(Settings settings, Penalty penalty) {
    Set<Method.Refinement> wanted = EnumSet.noneOf(Method.Refinement.class);
    if (settings.get(Setting.CONSENSUS)) {
      wanted.add(Method.Refinement.CONSENSUS);
    }
    boolean someMove =
        settings.get(Setting.ITERATIONS) > 0
            && penalty.fixed().cardinality() < settings.get(Setting.ATOMS);
    if (settings.get(Setting.PURE) && someMove) {
      wanted.add(Method.Refinement.PURITY);
    }
    if (settings.has(Setting.DICTIONARY)) {
      wanted.add(Method.Refinement.NOISE);
    }
    // A wanted density says itself how many atoms a row keeps.
    if (settings.has(Setting.DICTIONARY)
        && settings.get(Setting.SELECT) == Choices.Select.AUTO
        && penalty.meaning() != SparsityAs.DENSITY) {
      wanted.add(Method.Refinement.SELECTION);
    }
    return wanted;
  }

  /** Guesses the loss of a fit on known atoms, or gives null if the options settle it. */
  static @Nullable LossGuess guessLoss(Settings settings, Given given, Table rows) {
    NamedAtoms dictionary = given.dictionary();
    boolean open =
        Stream.of(Setting.LOSS, Setting.SPARSITY, Setting.COMPRESSION).noneMatch(settings::has)
            && settings.get(Setting.SPARSITY_AS) == SparsityAs.RELATIVE
            && settings.get(Setting.SIGNED) == Choices.Signed.NONE
            && settings.get(Setting.SOLVER) == Solver.COORDINATE
            && settings.get(Setting.ATOM_SPARSITY) == 0
            && (!settings.has(Setting.SCALE) || settings.get(Setting.SCALE) == Scale.NONE);
    if (!open || dictionary == null) {
      return null;
    }
    return LossGuess.of(
        KnownAtoms.aligned(dictionary, rows, settings),
        dictionary.facing(rows.names(), rows.width()).areDistributions(),
        rows);
  }
}
