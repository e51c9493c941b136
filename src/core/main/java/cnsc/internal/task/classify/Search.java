package cnsc.internal.task.classify;

import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.spi.Choices.Scale;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * Chooses the space, the kernel and the ridge on a sample of the rows, by their leave-one-out
 * error.
 *
 * <p>That error flatters a fit whose settings it chose. So the search is first rehearsed on each
 * half of the sample, and tested on the other.
 */
final class Search {
  /**
   * The search's result.
   *
   * @param claimed the leave-one-out error of the rehearsals' winners
   * @param tested their error on the other halves
   * @param attributesCompete whether comparing by attribute is not clearly worse than by direction
   */
  record Winner(KernelFit fit, double claimed, double tested, boolean attributesCompete) {
    /**
     * What to add to a held-out error on the searched rows. As in Akaike's criterion, the optimism
     * of fitted settings falls as 1/n, so it is half of the halves'. A number's error can fall by
     * orders with more rows, so its optimism is taken as a share.
     */
    double optimism(double error, boolean numeric) {
      double excess = Math.max(0, tested - claimed) / 2;
      return numeric && excess > 0 ? error * excess / ((claimed + tested) / 2) : excess;
    }
  }

  /** The best tuned fit of either kind of space, unless that kind was not tried. */
  private record Finalists(Optional<KernelFit> byAttribute, Optional<KernelFit> directions) {
    boolean attributesCompete() {
      return byAttribute
          .filter(fit -> directions.stream().noneMatch(d -> d.clearlyBeats(fit)))
          .isPresent();
    }

    /**
     * Where neither is clearly better, mixed units are compared by attribute, which no unit can
     * change, and others by direction, whose atoms can be learned.
     */
    KernelFit best(boolean mixedUnits) {
      return (mixedUnits ? Stream.of(byAttribute, directions) : Stream.of(directions, byAttribute))
          .flatMap(Optional::stream)
          .reduce(KernelFit::unlessBeatenBy)
          .orElseThrow();
    }
  }

  /** A search of one half, and the other half to test it on. */
  private record Rehearsal(Tuner tuner, Finalists finalists, Table unseen, Targets truth) {
    HeldOut test(KernelFit fit) {
      return truth.judge(tuner.scores(fit, unseen));
    }
  }

  private final Table table;
  private final Targets targets;
  private final List<Space> spaces;
  private final boolean mixedUnits;
  private final Settings settings;
  private final Workers workers;

  /** Takes a sample, and its targets. The scale that auto would guess only settles ties. */
  Search(Examples sample, Targets targets, Settings settings, Workers workers) {
    this.targets = targets;
    this.settings = settings;
    this.workers = workers;
    table = sample.table();
    Scale guessed =
        Sample.whole(table).survey(settings.with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS)).scale();
    spaces =
        Space.candidates(sample, settings).stream()
            .sorted(Comparator.comparing(space -> space.scale() != guessed))
            .toList();
    mixedUnits = guessed == Scale.RANGE || guessed == Scale.ATTRIBUTES;
  }

  /** Tells {@code progress} the loss of each candidate. */
  Winner run(DoubleConsumer progress) {
    Tuner tuner = new Tuner(table, targets, settings, progress, workers);
    Finalists all = finalists(tuner);
    if (table.size() < 2) {
      return new Winner(all.best(mixedUnits), 0, 0, false);
    }
    int[][] sides = targets.halves();
    List<Rehearsal> halves = List.of(rehearse(sides[0], sides[1]), rehearse(sides[1], sides[0]));
    List<KernelFit> rehearsed = halves.stream().map(h -> h.finalists().best(mixedUnits)).toList();
    // Directions of mixed units change with a column's unit, so they must win both halves too.
    boolean doubtful = mixedUnits && rehearsed.stream().anyMatch(f -> f.space().isByAttribute());
    Finalists finalists = doubtful ? new Finalists(all.byAttribute(), Optional.empty()) : all;

    double claimed = 0;
    double tested = 0;
    for (int h = 0; h < halves.size(); h++) {
      claimed += rehearsed.get(h).heldOut().error() / halves.size();
      tested += halves.get(h).test(rehearsed.get(h)).error() / halves.size();
    }
    return new Winner(finalists.best(mixedUnits), claimed, tested, finalists.attributesCompete());
  }

  /** The tuned fit in another space. */
  KernelFit tuned(Space space) {
    Tuner tuner = new Tuner(table, targets, settings, loss -> {}, workers);
    return tuner.tune(tuner.start(space));
  }

  /** The fit in another space, at the γ and the ridge of a tuned one. */
  KernelFit tuned(Space space, KernelFit like) {
    Settings given =
        settings
            .with(ClassifierSettings.GAMMA, like.gamma())
            .with(ClassifierSettings.RIDGE, like.fit().ridge());
    return new Tuner(table, targets, given, loss -> {}, workers).start(space);
  }

  private Rehearsal rehearse(int[] own, int[] other) {
    Tuner tuner =
        new Tuner(TableView.chosen(table, own), targets.chosen(own), settings, loss -> {}, workers);
    return new Rehearsal(
        tuner, finalists(tuner), TableView.chosen(table, other), targets.chosen(other));
  }

  /**
   * Tunes the spaces by attribute, and the space of directions that starts best, or in a tie the
   * first.
   */
  private Finalists finalists(Tuner tuner) {
    return new Finalists(
        spaces.stream()
            .filter(Space::isByAttribute)
            .map(space -> tuner.tune(tuner.start(space)))
            .min(Comparator.comparingDouble(KernelFit::loss)),
        spaces.stream()
            .filter(space -> !space.isByAttribute())
            .map(tuner::start)
            .reduce(KernelFit::unlessBeatenBy)
            .map(tuner::tune));
  }
}
