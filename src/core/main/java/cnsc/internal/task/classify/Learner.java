package cnsc.internal.task.classify;

import cnsc.Comparison;
import cnsc.Schema;
import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import cnsc.spi.Choices.Scale;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Trains a classifier: it chooses how rows are compared, finds each class's atoms, and regresses
 * the targets on the rows' similarities to those.
 */
public final class Learner {
  /** A pilot fit on so many atoms tells the spaces apart, and the hard rows from the easy ones. */
  private static final int PILOT_ATOMS = 300;

  /** Of a table with far more values, so many show first whether a learned metric may win. */
  private static final double SAMPLED_VALUES = 5e6;

  /** An easy row's chance to become an atom, as a share of what the mean difficulty adds. */
  private static final double EASY_CHANCE = 0.3;

  /** A large table has rows to spare, and each fold costs it nearly a whole fit. */
  private static final int FOLDS_OF_SMALL = 5;

  private static final int FOLDS_OF_LARGE = 3;

  /** A classifier, and if they were asked for, the held-out answers for its training rows. */
  public record Learned(FittedClassifier fitted, CrossFit heldOut) {}

  /** A fit, the atoms of each class that it is on, and the order in which rows became those. */
  private record Result(
      Regression regression, float[][][] atoms, Ridge fit, long keptRows, Partition order) {}

  private final Examples examples;
  private final Targets targets;
  private final ClassifierSize size;
  private final Settings settings;
  private final Workers workers;
  private final Partition partition;
  private final int[] searched;
  private final Search search;

  private Learner(
      Examples examples, Targets targets, ClassifierSize size, Settings settings, Workers workers) {
    this.examples = examples;
    this.targets = targets;
    this.size = size;
    this.settings = settings;
    this.workers = workers;
    partition = Partition.of(targets.rowsByGroup(), size);
    searched = targets.sample(ClassifierSize.SEARCHED_ROWS);
    search = new Search(examples.chosen(searched), targets.chosen(searched), settings, workers);
  }

  /**
   * Learns from the rows that have a target and a weight.
   *
   * @param values each row's class as a place in {@code classes}, or its number if there are none;
   *     NaN leaves it out
   * @param progress hears the held-out loss of each candidate
   */
  public static Learned train(
      Table all,
      double[] values,
      List<String> classes,
      Settings settings,
      boolean crossFits,
      DoubleConsumer progress) {
    StrayTargets strays =
        classes.isEmpty() ? StrayTargets.in(all, values) : new StrayTargets(values, List.of());
    Examples distinct = Examples.of(all, strays.values(), settings.get(Setting.THREADS));
    ClassifierSize size = requireRoom(distinct, classes.size(), settings);
    Targets targets = distinct.targets(classes);
    Examples examples = distinct.marking(TellingGaps.in(distinct.table(), targets));
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      Learner learner = new Learner(examples, targets, size, settings, workers);
      Search.Winner winner = learner.search.run(progress);
      Result result = size.rowsAreAtoms() ? learner.onRows(winner) : learner.onAtoms(winner);
      FittedClassifier fitted = learner.finished(result, winner).withNotes(strays.notes());
      return new Learned(
          fitted,
          crossFits ? learner.crossFit(result, (KernelScore) fitted.score()) : CrossFit.NONE);
    }
  }

  private static ClassifierSize requireRoom(Examples examples, int classes, Settings settings) {
    int[] classSizes = new int[Math.max(1, classes)];
    Arrays.stream(examples.values()).forEach(value -> classSizes[classes == 0 ? 0 : (int) value]++);
    Table table = examples.table();
    ClassifierSize size =
        new ClassifierSize(classSizes, table.width(), settings.get(Setting.ATOMS));
    // Directions have a second column for each attribute with negative values.
    int columns =
        Sample.whole(table)
            .survey(settings.with(Setting.SCALE, Scale.ROWS))
            .preparation(table.names())
            .width();
    size.require(columns, Layout.nonzerosPerRow(table), settings.get(Setting.THREADS), 0);
    return size;
  }

  /** Each fold gets its own metric, atoms and regression, under the choices of the whole. */
  private CrossFit crossFit(Result result, KernelScore whole) {
    CrossFit.Refit refit =
        (train, test) -> {
          Regression own =
              whole.space.comparison() == Comparison.LEARNED
                  ? regression(MetricLearner.learn(examples, targets, train, workers), whole.gamma)
                  : result.regression();
          double ridge = result.fit().ridge();
          double[][] scores;
          if (size.rowsAreAtoms()) {
            scores = own.scores(train, ridge, test);
          } else {
            Partition rest = result.order().without(test, targets.groups());
            float[][][] atoms = finder(own, rest).find(own.space().isByAttribute());
            scores = own.onAtoms(flattened(atoms), rest).solve(ridge).heldOut().scores();
          }
          return Arrays.stream(scores).map(whole::calibrated).toArray(double[][]::new);
        };
    return CrossFit.of(
        examples, targets, size.rowsAreAtoms() ? FOLDS_OF_SMALL : FOLDS_OF_LARGE, refit);
  }

  private ClassAtoms finder(Regression regression, Partition order) {
    return new ClassAtoms(
        regression.rows(), targets, order, size.atomsPerClass(), settings, workers);
  }

  /** Calibrates the fit, and describes it. */
  private FittedClassifier finished(Result result, Search.Winner winner) {
    Regression regression = result.regression();
    double[] offsets = result.fit().heldOut().offsets();
    HeldOut heldOut = result.fit().heldOut().shifted(offsets);
    KernelScore score =
        new KernelScore(
            regression.space(),
            regression.gamma(),
            result.atoms(),
            result.fit().coefficients(),
            targets.means(),
            offsets,
            heldOut.sharpness());
    // A learned metric was judged by rows that it had not seen, and the search's choice was not.
    boolean flattered = regression.space().comparison() != Comparison.LEARNED;
    double judged = Math.min(1, (double) searched.length / examples.table().size());
    double error =
        heldOut.error()
            + (flattered ? judged * winner.optimism(heldOut.error(), targets.isNumeric()) : 0);
    double figure = targets.isNumeric() ? error : Math.max(0, 1 - error);
    Schema schema = examples.table().schema();
    double[] reliance = Importance.ofColumns(score, regression.rows(), targets, schema, workers);
    double[] importance = Importance.ofAttributes(reliance, score, schema);
    List<String> notes = new ArrayList<>();
    notes.add(Printout.choice(score, result.fit().ridge()));
    notes.add("Held out: " + targets.describe(figure));
    notes.addAll(examples.notes());
    notes.add(Printout.origin(result.keptRows()));
    Printout.Findings findings =
        new Printout(score).findings(examples, regression.rows(), targets, heldOut, importance);
    notes.addAll(findings.lines());
    NumericClass number =
        targets.isNumeric()
            ? NumericClass.of(examples, heldOut, error > 0 ? error / heldOut.error() : 1)
            : NumericClass.NONE;
    return new FittedClassifier(
        targets.classes(),
        score.relyingOn(reliance, schema),
        number,
        figure,
        importance,
        findings.results(),
        notes,
        null);
  }

  /**
   * Every row is an atom. A learned metric must then beat the search's winner on rows that it has
   * not seen, so it is learned from each half, and judged by the other.
   */
  private Result onRows(Search.Winner winner) {
    int[] order = partition.allSeen();
    if (triesMetric(winner)) {
      int[][] halves = targets.halves();
      boolean[] inFirst = new boolean[order.length];
      Arrays.stream(halves[0]).forEach(i -> inFirst[i] = true);
      KernelFit first = search.tuned(MetricLearner.learn(examples, targets, halves[1], workers));
      KernelFit second =
          search.tuned(MetricLearner.learn(examples, targets, halves[0], workers), first);
      HeldOut crossed = first.heldOut().where(t -> inFirst[searched[t]], second.heldOut());
      if (prefers(crossed, winner.fit().heldOut())) {
        double ridge = first.fit().ridge();
        Function<KernelFit, HeldOut> onAll =
            half -> regression(half.space(), first.gamma()).onRows(order).apply(ridge).heldOut();
        HeldOut heldOut =
            searched.length == order.length
                ? crossed
                : onAll.apply(first).where(t -> inFirst[order[t]], onAll.apply(second));
        Regression all =
            regression(MetricLearner.learn(examples, targets, order, workers), first.gamma());
        return onRows(
            all, new Ridge(ridge, all.onRows(order).apply(ridge).coefficients(), heldOut));
      }
    }
    Regression plain = regression(winner.fit());
    DoubleFunction<Ridge> solver = plain.onRows(order);
    double ridge = winner.fit().fit().ridge();
    return onRows(
        plain, searched.length == order.length ? solver.apply(ridge) : tuned(solver, ridge));
  }

  private Result onRows(Regression regression, Ridge fit) {
    float[][][] atoms = leadingRows(regression, partition, Integer.MAX_VALUE);
    return new Result(regression, atoms, fit, examples.table().size(), partition);
  }

  /** The atoms are fewer than the rows, so some rows are hidden to judge the spaces and the fit. */
  private Result onAtoms(Search.Winner winner) {
    Regression best = regression(winner.fit());
    double ridge = winner.fit().fit().ridge();
    Partition drawn = partition;
    Space space =
        triesMetric(winner)
            ? MetricLearner.learn(examples, targets, partition.allSeen(), workers)
            : null;
    space = space != null && losesOnSample(space, best, ridge) ? null : space;
    if (space != null || best.space().isByAttribute()) {
      Pilot pilot = pilot(best, partition, ridge);
      if (space != null) {
        Pilot learned =
            pilot(regression(space, gammaOfMetric(PILOT_ATOMS)), partition, Tuner.FIRST_RIDGE);
        if (prefers(learned.fit().heldOut(), pilot.fit().heldOut())) {
          pilot = learned;
          best = learned.regression().at(gammaOfMetric(size.atoms()));
        }
      }
      ridge = pilot.fit().ridge();
      drawn = best.space().isByAttribute() ? partition.drawnBy(chances(pilot)) : partition;
    }
    ClassAtoms finder = finder(best, drawn);
    float[][][] atoms = finder.find(best.space().isByAttribute());
    Nystroem equations = best.onAtoms(flattened(atoms), drawn);
    return new Result(
        best,
        atoms,
        equations.withJudges(tuned(equations::solve, ridge)),
        finder.keptRows(atoms),
        drawn);
  }

  /** A fit on few atoms. */
  private record Pilot(Regression regression, Nystroem equations, Ridge fit) {}

  private Pilot pilot(Regression regression, Partition order, double ridge) {
    int most = Math.min(size.atomsPerClass(), size.quota(PILOT_ATOMS));
    Nystroem equations = regression.onAtoms(flattened(leadingRows(regression, order, most)), order);
    return new Pilot(regression, equations, tuned(equations::solve, ridge));
  }

  /** Whether a learned metric falls behind already on a part of a very large table. */
  private boolean losesOnSample(Space metric, Regression plain, double ridge) {
    double share = SAMPLED_VALUES / examples.table().size() / examples.table().width();
    if (share > 0.5 || settings.has(ClassifierSettings.COMPARE)) {
      return false;
    }
    Partition few = partition.leading(share);
    int[] rows = few.rows();
    Targets own = targets.chosen(rows);
    int[] donors = own.sample(ClassifierSize.SEARCHED_ROWS);
    Regression learned =
        Regression.of(
            metric, gammaOfMetric(PILOT_ATOMS), examples.chosen(rows), own, donors, workers);
    Regression usual =
        new Regression(plain.space(), plain.gamma(), plain.rows().select(rows), own, workers);
    return pilot(learned, few.renumbered(), Tuner.FIRST_RIDGE)
            .fit()
            .heldOut()
            .leadOver(pilot(usual, few.renumbered(), ridge).fit().heldOut())
        < 0;
  }

  /** Atoms are needed where the pilot errs, as near the classes' borders. */
  private double[] chances(Pilot pilot) {
    int[] seen = partition.allSeen();
    double[] difficulty =
        targets
            .chosen(seen)
            .difficulty(
                pilot.equations().scores(pilot.fit(), seen), pilot.fit().heldOut().sharpness());
    double floor = EASY_CHANCE * StatUtils.mean(difficulty) + Double.MIN_NORMAL;
    return Arrays.stream(difficulty).map(value -> value + floor).toArray();
  }

  /** More atoms than the metric was learned on lie closer together, and allow a narrower kernel. */
  private double gammaOfMetric(int atoms) {
    return settings.has(ClassifierSettings.GAMMA)
        ? settings.get(ClassifierSettings.GAMMA)
        : Math.sqrt((double) atoms / RidgeGradient.MOST_ATOMS);
  }

  /**
   * A learned metric is the more complex, so it must lead by more than chance: clearly for classes,
   * whose loss lies in a few rows, and by a standard error for a number.
   */
  private boolean prefers(HeldOut learned, HeldOut plain) {
    return settings.has(ClassifierSettings.COMPARE)
        || learned.leadOver(plain) > (targets.isNumeric() ? 1 : KernelFit.CLEAR);
  }

  /** Wide rows get a metric only if they are dense, and their directions are not clearly better. */
  private boolean triesMetric(Search.Winner winner) {
    Table table = examples.table();
    boolean suits =
        table.width() <= ClassifierSize.NARROW
            || (winner.attributesCompete() && Layout.suiting(table) == Layout.DENSE);
    return Space.allows(settings, Comparison.LEARNED)
        && table.size() >= 2
        && (suits || settings.has(ClassifierSettings.COMPARE));
  }

  private Regression regression(KernelFit trial) {
    return regression(trial.space().forAll(examples, workers.threads()), trial.gamma());
  }

  private Regression regression(Space space, double gamma) {
    return Regression.of(space, gamma, examples, targets, searched, workers);
  }

  private Ridge tuned(DoubleFunction<Ridge> solver, double first) {
    return settings.has(ClassifierSettings.RIDGE)
        ? solver.apply(settings.get(ClassifierSettings.RIDGE))
        : Regression.tuned(solver, first);
  }

  private static float[][][] leadingRows(Regression regression, Partition partition, int most) {
    return Arrays.stream(partition.seen())
        .map(
            own ->
                Arrays.stream(own)
                    .limit(most)
                    .mapToObj(regression.rows()::row)
                    .toArray(float[][]::new))
        .toArray(float[][][]::new);
  }

  static float[][] flattened(float[][][] byGroup) {
    return Arrays.stream(byGroup).flatMap(Arrays::stream).toArray(float[][]::new);
  }
}
