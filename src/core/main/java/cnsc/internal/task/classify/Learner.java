package cnsc.internal.task.classify;

import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.spi.Choices.Scale;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Trains a classifier: it chooses how rows are compared, finds each class's atoms, and regresses
 * the targets on the rows' similarities to those.
 */
public final class Learner {
  private final Examples examples;
  private final Targets targets;
  private final Settings settings;
  private final Workers workers;
  private final Partition partition;

  private Learner(
      Examples examples, Targets targets, ClassifierSize size, Settings settings, Workers workers) {
    this.examples = examples;
    this.targets = targets;
    this.settings = settings;
    this.workers = workers;
    partition = Partition.of(targets.rowsByGroup(), size);
  }

  /**
   * Learns from the rows that have a target and a weight.
   *
   * @param values each row's class as a place in {@code classes}, or its number if there are none;
   *     NaN leaves it out
   * @param progress hears the held-out loss of each candidate
   */
  public static FittedClassifier train(
      Table all,
      double[] values,
      List<String> classes,
      Settings settings,
      DoubleConsumer progress) {
    Examples examples = Examples.of(all, values, settings.get(Setting.THREADS));
    ClassifierSize size = requireRoom(examples, classes.size(), settings);
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return new Learner(examples, examples.targets(classes), size, settings, workers)
          .train(progress);
    }
  }

  private static ClassifierSize requireRoom(Examples examples, int classes, Settings settings) {
    int[] classSizes = new int[Math.max(1, classes)];
    Arrays.stream(examples.values()).forEach(value -> classSizes[classes == 0 ? 0 : (int) value]++);
    ClassifierSize size = new ClassifierSize(classSizes, settings.get(Setting.ATOMS));
    Table table = examples.table();
    // Directions have a second column for each attribute with negative values.
    int columns =
        Sample.whole(table)
            .survey(settings.with(Setting.SCALE, Scale.ROWS))
            .preparation(table.names())
            .width();
    size.require(columns, Layout.nonzerosPerRow(table), settings.get(Setting.THREADS), 0);
    return size;
  }

  private FittedClassifier train(DoubleConsumer progress) {
    int[] searched = partition.sample(ClassifierSize.SEARCHED_ROWS);
    Search.Winner winner =
        new Search(examples.chosen(searched), targets.chosen(searched), settings, workers)
            .run(progress);
    KernelFit best = winner.fit();
    Space space = best.space().forAll(examples, workers.threads());
    Block rows = space.embedding().load(examples.table(), workers);
    float[][][] byGroup = atoms(rows, space.isByAttribute());
    float[][] all = Arrays.stream(byGroup).flatMap(Arrays::stream).toArray(float[][]::new);
    Ridge fit = new Regression(rows, targets, partition, workers).fit(all, best);
    int[] groups =
        IntStream.range(0, byGroup.length)
            .flatMap(c -> IntStream.range(0, byGroup[c].length).map(j -> c))
            .toArray();
    KernelScore score =
        new KernelScore(
            space.embedding(),
            space.metric(),
            best.gamma(),
            all,
            groups,
            fit.coefficients(),
            targets.means(),
            fit.heldOut().sharpness());
    double error = fit.heldOut().error();
    error += winner.optimism(error, targets.isNumeric()) * partition.shareOfJudges(searched);
    double result = targets.isNumeric() ? error : Math.max(0, 1 - error);
    List<String> notes = new ArrayList<>();
    notes.add(
        String.format(
            Locale.ROOT,
            "Compares: %s, by the %s kernel at gamma %.3g and ridge %.3g",
            space.name(),
            space.metric().kernel(),
            best.gamma(),
            fit.ridge()));
    notes.add("Held out: " + targets.describe(result));
    notes.addAll(examples.notes());
    notes.add(origin(rows, byGroup));
    notes.addAll(new Printout(score).classes(rows, targets));
    return new FittedClassifier(targets.classes(), score, result, notes, null);
  }

  /**
   * Each class's atoms. Where the user gave their number, the means of groups of rows take the
   * place of any rows that were kept, and of atoms so many that each would be learned from one row.
   */
  private float[][][] atoms(Block rows, boolean byAttribute) {
    float[][][] atoms =
        new ClassAtoms(rows, targets, partition, settings, workers).find(byAttribute);
    for (int c = 0; c < atoms.length; c++) {
      boolean tooFewRows = partition.seen()[c].length < 2 * atoms[c].length;
      if (settings.get(Setting.ATOMS) > 0 && (tooFewRows || countRows(rows, c, atoms[c]) > 0)) {
        atoms[c] =
            new GroupMeans(rows, targets.weights())
                .of(partition.seen()[c], partition.atomsPerGroup());
      }
    }
    return atoms;
  }

  /** How many of a class's atoms are its rows. Rows that are kept lead their class. */
  private long countRows(Block rows, int group, float[][] atoms) {
    return IntStream.range(0, atoms.length)
        .filter(j -> Arrays.equals(atoms[j], rows.row(partition.seen()[group][j])))
        .count();
  }

  /** The line of the summary that says whether the classifier holds training rows. */
  private String origin(Block rows, float[][][] atoms) {
    long kept = IntStream.range(0, atoms.length).mapToLong(c -> countRows(rows, c, atoms[c])).sum();
    return kept == 0
        ? "Holds: only atoms that were learned, and no training rows"
        : "Holds: "
            + kept
            + " training rows as atoms, as SMO holds its support vectors; they are saved with it";
  }
}
