package cnsc.internal.task.classify;

import cnsc.Options.Scale;
import cnsc.internal.fit.Losses;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.Start;
import cnsc.internal.host.Table;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Problem;
import cnsc.internal.options.Refusal;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Survey;
import cnsc.internal.prepare.TableView;
import cnsc.internal.support.Heap;
import cnsc.internal.support.WarmUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Trains a classifier: it chooses how rows are compared, finds each class's atoms, and regresses
 * the targets on the rows' similarities to those.
 */
public final class Learner {
  /** The search costs the cube of its rows, and so many tell its candidates apart. */
  private static final int SEARCHED_ROWS = 450;

  /**
   * The regression costs the square of the atoms for each row. They number so many for each class,
   * within the two bounds.
   */
  private static final int ATOMS_PER_CLASS = 40;

  private static final int FEWEST_ATOMS = 1200;
  private static final int MOST_ATOMS = 2000;

  /**
   * Beside fewer atoms than rows, at most so many rows, and a fifth, stay unseen by the atoms to
   * judge the fit.
   */
  private static final int JUDGING_ROWS = 600;

  /**
   * Up to this width, attributes can be told apart by their relevance, and rows serve as well as
   * learned atoms.
   */
  private static final int NARROW = 200;

  /** A high penalty keeps each atom near some rows, where the kernel needs it. */
  private static final double SPARSITY = 0.3;

  /** Atoms that tell classes apart settle long before the loss does. */
  private static final int ITERATIONS = 6;

  /** All rows may want another ridge than the sample, so these multiples of it are tried. */
  private static final double[] RIDGES = {0.25, 1.5};

  private final Table table;
  private final Targets targets;
  private final Settings settings;
  private final Workers workers;
  private final int[][] rowsByGroup;
  private final int atomsPerGroup;

  private Learner(Table table, Targets targets, Settings settings, Workers workers) {
    this.table = table;
    this.targets = targets;
    this.settings = settings;
    this.workers = workers;
    rowsByGroup = targets.rowsByGroup(settings.get(Setting.SEED));
    atomsPerGroup =
        settings.get(Setting.ATOMS) > 0
            ? settings.get(Setting.ATOMS)
            : cap(
                Math.min(MOST_ATOMS, Math.max(FEWEST_ATOMS, ATOMS_PER_CLASS * rowsByGroup.length)));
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
    double[] weights =
        MathArrays.normalizeArray(
            Arrays.stream(rows).mapToDouble(all::weight).toArray(), rows.length);
    Targets targets =
        new Targets(
            classes,
            Arrays.stream(known).mapToInt(value -> classes.isEmpty() ? 0 : (int) value).toArray(),
            classes.isEmpty()
                ? new double[][] {known}
                : IntStream.range(0, classes.size())
                    .mapToObj(c -> Arrays.stream(known).map(value -> value == c ? 1 : 0).toArray())
                    .toArray(double[][]::new),
            Arrays.stream(weights).map(weight -> Math.max(Float.MIN_NORMAL, weight)).toArray());
    WarmUp.start((double) SEARCHED_ROWS * rows.length * all.width());
    try (Workers workers = new Workers(settings.get(Setting.THREADS))) {
      return new Learner(TableView.chosen(all, rows), targets, settings, workers).train(progress);
    }
  }

  private FittedClassifier train(DoubleConsumer progress) {
    Survey survey =
        Sample.whole(table).survey(settings.with(ScaleGoal.SETTING, ScaleGoal.DIRECTIONS));
    double atoms = Math.max(count(atomsPerGroup), Math.min(table.size(), SEARCHED_ROWS));
    Heap.require(
        table.size()
                * Layout.suiting(table).bytesPerRow(2 * table.width(), Layout.nonzerosPerRow(table))
            + 16 * atoms * table.width()
            + 48 * atoms * (atoms + Math.min(table.size(), JUDGING_ROWS)),
        "lower ",
        Setting.ATOMS,
        ", or use fewer rows or attributes");
    int[] searched =
        Arrays.stream(firstOfEach(cap(SEARCHED_ROWS))).flatMapToInt(Arrays::stream).toArray();
    Table sample = TableView.chosen(table, searched);
    Search.Trial best =
        new Search(sample, targets.chosen(searched), progress, workers)
            .best(spaces(survey, sample), table.width() <= NARROW);
    Search.Space space = best.space();
    Block rows = space.embedding().load(table, workers);
    int[] judging = count(atomsPerGroup) == table.size() ? new int[0] : judging();
    float[][][] byGroup = atoms(rows, space.embedding(), judging);
    if (survey.isSparse() && judging.length > 0 && !space.embedding().isByAttribute()) {
      addContrasts(byGroup, rows, judging);
    }
    float[][] all = Arrays.stream(byGroup).flatMap(Arrays::stream).toArray(float[][]::new);
    Ridge fit = regress(rows, all, best, judging);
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
            fit.verdict().sharpness());
    List<String> notes =
        new ArrayList<>(
            List.of(
                "Compares: "
                    + space.name()
                    + String.format(
                        Locale.ROOT,
                        ", by the %s kernel at gamma %.3g and ridge %.3g",
                        Setting.word(space.metric()),
                        best.gamma(),
                        fit.ridge()),
                String.format(
                        Locale.ROOT,
                        targets.isNumeric()
                            ? "Held out: a root mean square error of %.4g"
                            : "Held out: %.1f%% right",
                        (targets.isNumeric() ? 1 : 100) * fit.verdict().result())
                    + ", on rows that also made the choice"));
    notes.addAll(new Description(score).classes(rows, targets));
    rows.release();
    return new FittedClassifier(
        targets.classes(),
        score,
        Donors.sample(table, rowsByGroup),
        fit.verdict().result(),
        notes,
        null);
  }

  /**
   * A given scale is kept. Otherwise sparse rows are compared by their directions, and dense ones
   * in every way that their size allows.
   */
  private List<Search.Space> spaces(Survey survey, Table sample) {
    boolean open = !settings.has(Setting.SCALE);
    boolean narrow = table.width() <= NARROW;
    List<Search.Space> spaces = new ArrayList<>();
    if (open
        ? narrow || (!survey.isSparse() && count(atomsPerGroup) == table.size())
        : survey.scale() == Scale.RANGE) {
      spaces.add(
          new Search.Space(
              Embedding.byAttribute(sample, true), Metric.MANHATTAN, "each attribute's ranks"));
      spaces.add(
          new Search.Space(
              Embedding.byAttribute(sample, false), Metric.GAUSSIAN, "standardised attributes"));
    }
    Scale scale = open && narrow && survey.scale() == Scale.RANGE ? Scale.ROWS : survey.scale();
    if (open || spaces.isEmpty()) {
      Embedding plain = Embedding.directions(table, scale, false, workers.threads());
      String name = "directions under the scale " + Setting.word(scale);
      spaces.add(new Search.Space(plain, Metric.GAUSSIAN, name));
      if (open && scale == Scale.TFIDF) {
        spaces.add(
            new Search.Space(
                Embedding.directions(table, Scale.LOG_ROWS, false, workers.threads()),
                Metric.GAUSSIAN,
                "directions under the scale log-rows"));
      } else if (open) {
        spaces.add(
            new Search.Space(
                Embedding.directions(table, scale, true, workers.threads()),
                Metric.GAUSSIAN,
                name + " after square roots"));
      }
    }
    return spaces;
  }

  /**
   * Each class's atoms. One with no more rows than atoms keeps those, and so do tables in mixed
   * units, from a sample; the others learn a dictionary.
   */
  private float[][][] atoms(Block rows, Embedding embedding, int[] judging) {
    float[][][] atoms = new float[rowsByGroup.length][][];
    workers.run(
        atoms.length,
        (double) ITERATIONS * atomsPerGroup * rows.stored(),
        (c, scratch) -> {
          workers.stopIfCallerInterrupted();
          int[] own =
              Arrays.stream(rowsByGroup[c])
                  .filter(i -> Arrays.binarySearch(judging, i) < 0)
                  .toArray();
          Block block = rows.select(own, Vectors.toFloats(Vectors.picked(targets.weights(), own)));
          atoms[c] =
              own.length <= atomsPerGroup || embedding.isByAttribute() || block.energy() == 0
                  ? Arrays.stream(own)
                      .limit(atomsPerGroup)
                      .mapToObj(rows::row)
                      .toArray(float[][]::new)
                  : learn(block, Math.max(1, workers.threads() / atoms.length));
        });
    return atoms;
  }

  /** A class's contrast takes the place of its last atom. */
  private void addContrasts(float[][][] atoms, Block rows, int[] judging) {
    int[] seen =
        IntStream.range(0, table.size()).filter(i -> Arrays.binarySearch(judging, i) < 0).toArray();
    float[][] contrasts =
        Contrasts.of(
            rows.select(seen, Vectors.toFloats(Vectors.picked(targets.weights(), seen))),
            targets.chosen(seen),
            workers);
    for (int c = 0; c < atoms.length; c++) {
      if (atoms[c].length > 1) {
        atoms[c][atoms[c].length - 1] = contrasts[c];
      }
    }
  }

  private float[][] learn(Block block, int threads) {
    Settings own =
        Settings.DEFAULTS
            .with(Setting.ATOMS, atomsPerGroup)
            .with(Setting.ITERATIONS, ITERATIONS)
            .with(Setting.SEED, settings.get(Setting.SEED));
    PreparedRows rows = PreparedRows.of(block);
    Dictionary dictionary =
        new Dictionary(
            rows.preparation(),
            block.layout(),
            1,
            Losses.of(own, false, new double[0]),
            Constraint.onCodes(
                settings.has(Setting.SPARSITY) ? settings.sparsity() : SPARSITY, false, false),
            new float[atomsPerGroup][],
            null);
    try (Workers few = new Workers(threads)) {
      Start.solve(new Problem(rows, dictionary, own, 0, Problem.Origin.RANDOM_START, few));
    }
    return dictionary.atoms();
  }

  private Ridge regress(Block rows, float[][] atoms, Search.Trial trial, int[] judging) {
    Metric.Points points = Metric.Points.of(atoms, workers);
    Function<Block, double[][]> similar =
        block -> {
          float[][] distances = trial.space().metric().distances(block, points, workers);
          double[][] similarities = new double[distances.length][];
          workers.run(
              distances.length,
              32.0 * distances.length * atoms.length,
              (i, scratch) -> similarities[i] = Metric.similarities(distances[i], trial.gamma()));
          return similarities;
        };
    DoubleFunction<Ridge> solver;
    if (atoms.length == table.size()) {
      int[] order = Arrays.stream(rowsByGroup).flatMapToInt(Arrays::stream).toArray();
      double[][] among = similar.apply(rows.select(order));
      solver = ridge -> Ridge.onRows(among, targets.chosen(order), ridge);
    } else {
      double[][] among = similar.apply(Embedding.block(atoms, workers));
      solver =
          new Ridge.OnAtoms(
                  among,
                  some -> similar.apply(rows.select(some)),
                  targets,
                  judging.length > 0 ? judging : MathArrays.natural(table.size()),
                  workers)
              ::solve;
    }
    Ridge[] fits = new Ridge[table.size() <= SEARCHED_ROWS ? 1 : RIDGES.length];
    workers.run(
        fits.length,
        Math.pow(atoms.length, 3),
        (t, scratch) ->
            fits[t] = solver.apply(trial.fit().ridge() * (fits.length == 1 ? 1 : RIDGES[t])));
    Ridge best =
        Collections.min(List.of(fits), Comparator.comparingDouble(fit -> fit.verdict().loss()));
    // More rows hold more near copies of other classes, which can call for far more ridge.
    for (Ridge before = fits[0];
        best.verdict().loss() < Search.LEAST_GAIN * before.verdict().loss(); ) {
      before = best;
      Ridge next = solver.apply(Search.RIDGE_STEP * best.ridge());
      best = next.verdict().loss() < best.verdict().loss() ? next : best;
    }
    return best;
  }

  /** The last rows of each class, ascending. */
  private int[] judging() {
    double share = Math.min(0.2, (double) JUDGING_ROWS / table.size());
    return Arrays.stream(rowsByGroup)
        .flatMapToInt(own -> Arrays.stream(own).skip(own.length - (int) (share * own.length)))
        .sorted()
        .toArray();
  }

  private int[][] firstOfEach(int most) {
    return Arrays.stream(rowsByGroup)
        .map(own -> Arrays.copyOf(own, Math.min(most, own.length)))
        .toArray(int[][]::new);
  }

  /** The rows that the classes give if each gives at most so many. */
  private int count(int most) {
    return Arrays.stream(rowsByGroup).mapToInt(own -> Math.min(most, own.length)).sum();
  }

  /** The most that each class may give within a total, and at least 1. */
  private int cap(int total) {
    int most = 1;
    while (most < total && count(most + 1) <= total) {
      most++;
    }
    return most;
  }
}
