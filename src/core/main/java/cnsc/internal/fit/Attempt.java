package cnsc.internal.fit;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.CodedRows;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Encoder;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.loss.Statistics;
import cnsc.internal.loss.Totals;
import cnsc.internal.report.Report;
import cnsc.internal.report.Warnings;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fit from one start, or an update: the descent on the rows in memory, their exact codes, and for
 * a sample the passes over all rows.
 */
public final class Attempt {
  /**
   * A pass costs as much as reading the data, and later ones gain less than a larger sample would.
   */
  private static final int MOST_PASSES = 10;

  /**
   * Atoms fitted to m rows lose about r/m more than those fitted to all. A pass draws enough rows
   * to keep that at this share of the tolerance.
   */
  private static final double SAMPLING_ERROR = 0.1;

  /** A pass also draws at least this many times the rows that the atoms were fitted to. */
  private static final double ROWS_PER_SAMPLED = 4;

  private final Training training;
  private final Loop loop;
  private final List<Message> warnings = new ArrayList<>();
  private Problem problem;
  private @Nullable Batch batch;
  private CodedRows coded = new CodedRows(new Code[0], new Totals(0));
  private String compression = "none";
  private boolean settled = true;

  /** Takes what adds to a batch's statistics any that stand for other rows. */
  public Attempt(
      Training training, Problem problem, Listener listener, UnaryOperator<Statistics> completion) {
    this.training = training;
    this.problem = problem;
    loop = new Loop(problem.settings().get(Setting.ITERATIONS), listener, completion);
  }

  /**
   * Descends from the present atoms, with this share of the iterations that are left, and tells if
   * any are left after it.
   */
  public boolean descend(double share) {
    int spare =
        training.sample().origin() == null
            ? 0
            : problem.settings().get(Setting.ITERATIONS)
                - Loop.beforePolish(problem.settings().get(Setting.ITERATIONS));
    List<Stage> stages = problem.dictionary().loss().stages(problem);
    Loop.Outcome outcome =
        loop.descend(problem, stages, (int) Math.ceil(share * (loop.left() - spare)));
    batch = outcome.batch();
    settled = outcome.settled();
    String words =
        stages.stream()
            .map(Stage::compression)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(", then "));
    compression = words.isEmpty() || loop.history.isEmpty() ? "none" : words;
    return loop.left() > spare;
  }

  /** Goes on from the present atoms under another λ. */
  void setLambda(double lambda) {
    Dictionary dictionary = problem.dictionary();
    problem =
        new Problem(
            problem.rows(),
            dictionary
                .with(dictionary.loss(), problem.constraint().withLambda(lambda))
                .withPrior(null),
            problem.settings(),
            problem.size(),
            problem.origin(),
            problem.workers());
  }

  /** The dictionary, with the prior that encoding the rows in memory needs. */
  Dictionary dictionaryForRows() {
    Prior prior = batch == null ? null : batch.prior();
    return prior == null ? problem.dictionary() : problem.dictionary().withPrior(prior);
  }

  /** Finds the exact codes of the rows in memory, and gives the dictionary their prior. */
  public void encode() {
    Dictionary dictionary = dictionaryForRows();
    coded =
        new Encoder(dictionary, problem.workers().threads())
            .encodeBlock(
                problem.rows(),
                batch == null ? new float[0][] : batch.codesByAtom(),
                problem.workers());
    Prior prior =
        batch != null && batch.prior() != null
            ? requireNonNull(dictionary.prior())
            : Prior.learn(dictionary, problem.block(), coded);
    batch = null;
    use(dictionary.withPrior(prior.about(training.weight(), training.observedShares())));
  }

  /** Takes atoms that were not found by descent, and encodes the rows in memory on them. */
  void adopt(float[][] atoms) {
    Dictionary free = problem.dictionary();
    Dictionary held =
        free.withAtoms(atoms)
            .withPrior(null)
            .with(free.loss(), free.constraint().withAllFixed(atoms.length));
    Attempt onHeld =
        new Attempt(
            training,
            new Problem(
                problem.rows(),
                held,
                problem.settings(),
                atoms.length,
                problem.origin(),
                problem.workers()),
            Listener.NONE,
            UnaryOperator.identity());
    if (problem.rows().masks().length > 0) {
      // Rows with gaps are encoded under a prior, which must be learned again for these atoms.
      onHeld.descend(1);
    }
    onHeld.encode();
    coded = onHeld.coded;
    use(onHeld.problem.dictionary().with(free.loss(), free.constraint()));
  }

  /** Makes each row keep only the atoms that it supports. */
  void select() {
    use(Inclusion.learn(problem.dictionary(), problem.rows(), problem.workers()));
    coded =
        new Encoder(problem.dictionary(), problem.workers().threads())
            .encodeBlock(problem.rows(), new float[0][], problem.workers());
  }

  /** Drops the atoms that no row uses, unless that is all of them. */
  void dropUnused() {
    double[] usage = coded.totals().usage();
    int[] used = IntStream.range(0, usage.length).filter(j -> usage[j] > 0).toArray();
    if (Math.max(1, used.length) < usage.length) {
      use(problem.dictionary().reordered(used.length > 0 ? used : new int[1]));
      coded =
          new Encoder(problem.dictionary(), problem.workers().threads())
              .encodeBlock(problem.rows(), new float[0][], problem.workers());
      dropUnused();
    }
  }

  /** If the rows in memory are a sample, polishes the atoms on all rows, and measures those. */
  public void finishInPasses() {
    Sample.Origin origin = training.sample().origin();
    if (origin == null) {
      return;
    }
    double tolerance = problem.settings().get(Setting.TOLERANCE);
    double share =
        Math.min(
            1,
            Math.max(
                    ROWS_PER_SAMPLED * problem.block().size(),
                    problem.size() / (SAMPLING_ERROR * tolerance))
                / origin.survey().rows());
    int threads = problem.workers().threads();
    Batch allRows =
        () ->
            requireNonNull(
                origin
                    .source()
                    .run(new RowsPass(problem, training.weightUnit(), share), threads)
                    .statistics);
    boolean polished =
        loop.descend(
                new Problem(
                    problem.rows(),
                    problem.dictionary(),
                    problem.settings(),
                    problem.size(),
                    Problem.Origin.PASS,
                    problem.workers()),
                List.of(new Stage(Stage.Role.POLISH, () -> allRows, 1)),
                // A polish lowers the loss alone, which would widen the pure atoms again.
                problem.settings().get(Setting.PURE) ? 0 : MOST_PASSES)
            .settled();
    if (!polished && loop.left() > 0 && tolerance > 0) {
      warnings.add(
          Message.of(
              "The loss was still falling after " + MOST_PASSES + " passes over the data: raise ",
              Setting.SAMPLE_ROWS,
              "."));
    }
    settled &= polished || loop.left() > 0;
    compression = problem.block().size() + " rows in memory; on those, " + compression;
    coded =
        new CodedRows(
            new Code[0],
            origin.source().run(new RowsPass(problem, training.weightUnit(), 0), threads).totals);
  }

  /** Sorts the atoms by their share of the fit. */
  void sort() {
    int[] order = Vectors.descendingOrder(coded.totals().shares());
    use(problem.dictionary().reordered(order));
    coded = coded.reordered(order);
  }

  private void use(Dictionary dictionary) {
    problem =
        problem.with(
            problem.rows(), dictionary, problem.settings().with(Setting.ATOMS, dictionary.size()));
  }

  /** Replaces the dictionary's prior. */
  public void usePrior(Prior prior) {
    use(problem.dictionary().withPrior(prior));
  }

  public Problem problem() {
    return problem;
  }

  /** The codes of the rows in memory, unless those are a sample, and the totals of all rows. */
  public CodedRows coded() {
    return coded;
  }

  /** The atoms that were given to other parts of the data. */
  public BitSet replaced() {
    return loop.replaced;
  }

  boolean settled() {
    return settled;
  }

  /** The relative loss at the exact codes. */
  double loss() {
    Totals totals = coded.totals();
    return totals.energy() > 0
        ? totals.loss() + problem.constraint().atomPenalty(problem.atoms()) / totals.energy()
        : 0;
  }

  /** How the attempt went, given the totals that the atoms' shares and usage are to come from. */
  public Report report(Totals totals, long rows, double[] stability) {
    String ending =
        loop.history.isEmpty()
            ? "there was nothing to do"
            : settled ? "the loss had stopped falling" : "the limit was reached";
    return new Report(
        rows,
        loss(),
        totals.density(),
        totals.shares(),
        totals.usage(),
        stability,
        compression,
        ending,
        loop.history,
        Stream.concat(
                Warnings.of(problem.dictionary(), totals, settled, problem.settings()).stream(),
                warnings.stream())
            .toList(),
        List.of());
  }
}
