package cnsc.internal.task.classify;

import cnsc.internal.fit.Sample;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Survey;
import cnsc.spi.Choices;
import cnsc.spi.Choices.Scale;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Trains a classifier: it chooses how rows are compared, finds each class's atoms, and regresses
 * the targets on the rows' similarities to those.
 */
public final class Learner {
  /**
   * Up to this many attributes, a table is also compared attribute by attribute, and the search
   * weighs each by its relevance.
   */
  private static final int NARROW = 200;

  private final Table table;
  private final Targets targets;
  private final Settings settings;
  private final Workers workers;
  private final Partition partition;

  private Learner(
      Table table, Targets targets, ClassifierSize size, Settings settings, Workers workers) {
    this.table = table;
    this.targets = targets;
    this.settings = settings;
    this.workers = workers;
    partition = Partition.of(targets.rowsByGroup(settings.get(Setting.SEED)), size);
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
    int[] rows =
        IntStream.range(0, values.length)
            .filter(i -> all.checkedWeight(i) > 0 && !Double.isNaN(values[i]))
            .toArray();
    if (rows.length == 0 || all.width() == 0) {
      throw new Refusal(
          "There is nothing to learn from: no row has attributes, a class and a positive weight.");
    }
    double[] known = Vectors.picked(values, rows);
    int[] groups =
        Arrays.stream(known).mapToInt(value -> classes.isEmpty() ? 0 : (int) value).toArray();
    int[] classSizes = new int[Math.max(1, classes.size())];
    Arrays.stream(groups).forEach(c -> classSizes[c]++);
    ClassifierSize size = new ClassifierSize(classSizes, settings.get(Setting.ATOMS));
    Table table = TableView.chosen(all, rows);
    Survey survey =
        Sample.whole(table).survey(settings.with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS));
    size.require(
        survey.preparation(table.names()).width(),
        survey.scale() == Scale.RANGE ? table.width() : Layout.nonzerosPerRow(table),
        settings.get(Setting.THREADS),
        0);
    double[] weights =
        MathArrays.normalizeArray(
            Arrays.stream(rows).mapToDouble(all::weight).toArray(), rows.length);
    Targets targets =
        new Targets(
            classes,
            groups,
            classes.isEmpty()
                ? new double[][] {known}
                : IntStream.range(0, classes.size())
                    .mapToObj(c -> Arrays.stream(known).map(value -> value == c ? 1 : 0).toArray())
                    .toArray(double[][]::new),
            Arrays.stream(weights).map(weight -> Math.max(Float.MIN_NORMAL, weight)).toArray());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return new Learner(table, targets, size, settings, workers).train(survey, progress);
    }
  }

  private FittedClassifier train(Survey survey, DoubleConsumer progress) {
    int[] searched = partition.sample(ClassifierSize.SEARCHED_ROWS);
    Table sample = TableView.chosen(table, searched);
    Search.KernelFit best =
        new Search(sample, targets.chosen(searched), progress, workers)
            .best(spaces(survey, sample), table.width() <= NARROW);
    Search.Space space = best.space();
    Block rows = space.embedding().load(table, workers);
    float[][][] byGroup = atoms(rows, space.embedding().isByAttribute(), survey.isSparse());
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
    List<String> notes = new ArrayList<>();
    notes.add(
        String.format(
            Locale.ROOT,
            "Compares: %s, by the %s kernel at gamma %.3g and ridge %.3g",
            space.name(),
            space.metric().kernel(),
            best.gamma(),
            fit.ridge()));
    notes.add(
        "Held out: " + targets.describe(fit.heldOut()) + ", on rows that also made the choice");
    notes.add(origin(rows, byGroup));
    notes.addAll(new Description(score).classes(rows, targets));
    return new FittedClassifier(targets.classes(), score, fit.heldOut().result(), notes, null);
  }

  /**
   * Each class's atoms. Where the user gave their number, the means of groups of rows take the
   * place of any rows that were kept, and of atoms so many that each would be learned from one row.
   */
  private float[][][] atoms(Block rows, boolean byAttribute, boolean sparse) {
    float[][][] atoms =
        new ClassAtoms(rows, targets, partition, settings, workers).find(byAttribute, sparse);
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

  /**
   * A given scale is kept. Otherwise sparse rows are compared by their directions, and dense ones
   * in every way that their size allows. A number often depends on the level of a row, which its
   * direction lacks, so it is tried by attribute at any size.
   */
  private List<Search.Space> spaces(Survey survey, Table sample) {
    boolean open = !settings.has(Setting.SCALE);
    boolean narrow = table.width() <= NARROW;
    List<Search.Space> spaces = new ArrayList<>();
    if (open
        ? narrow || (!survey.isSparse() && (partition.size().hasFewRows() || targets.isNumeric()))
        : survey.scale() == Scale.RANGE) {
      spaces.add(
          new Search.Space(
              Embedding.byAttribute(sample, true), Metric.MANHATTAN, "each attribute's ranks"));
      spaces.add(
          new Search.Space(
              Embedding.byAttribute(sample, false),
              Metric.SQUARED_EUCLIDEAN,
              "standardised attributes"));
    }
    Scale scale = open && narrow && survey.scale() == Scale.RANGE ? Scale.ROWS : survey.scale();
    if (open || spaces.isEmpty()) {
      spaces.add(directions(scale, false));
    }
    if (open) {
      spaces.add(
          scale == Scale.TFIDF ? directions(Scale.LOG_ROWS, false) : directions(scale, true));
    }
    return spaces;
  }

  private Search.Space directions(Scale scale, boolean roots) {
    return new Search.Space(
        Embedding.directions(table, scale, roots, workers.threads()),
        Metric.SQUARED_EUCLIDEAN,
        "directions under the scale " + Choices.word(scale) + (roots ? " after square roots" : ""));
  }
}
