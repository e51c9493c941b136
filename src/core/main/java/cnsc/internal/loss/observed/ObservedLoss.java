package cnsc.internal.loss.observed;

import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.loss.squared.EarlierMoments;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Means;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Views;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The squared error on the observed values alone. Few values would allow wild codes and atoms, so
 * both get Gaussian priors, which are learnt with the noise by variational Bayes (after Lim and
 * Teh, 2007). There is no ridge to tune, and without gaps it is the squared error.
 */
public record ObservedLoss() implements Loss {
  private static final Loss SQUARED = new SquaredLoss();

  /** The start only has to find the parts roughly, as the means in its gaps are wrong anyway. */
  private static final double START_LOOSENESS = 4;

  /**
   * The most iterations that take the codes as certain, which keeps weak atoms alive until they
   * have found their parts. It is reached when half of the cells are gaps.
   */
  private static final int CERTAIN_STEPS = 10;

  /** With a smaller share of gaps, the start is so near the answer that a polish suffices. */
  private static final double FEW_GAPS = 0.01;

  /** The rows with each column's mean in its gaps, unless that would fill in sparse rows. */
  @Override
  public @Nullable Problem easier(Problem problem) {
    PreparedRows rows = problem.rows();
    if (rows.preparation().zerosAreMissing()) {
      return null;
    }
    double[] means = Means.of(rows.table(), rows.preparation());
    Table filled =
        Views.prepared(rows.table(), rows.preparation(), (row, i) -> row.fillGaps(means));
    return SquaredLoss.on(
        rows.block()
            .layout()
            .load(filled, Preparation.none(filled), rows.block().weights(), problem.workers()),
        problem,
        problem.constraint(),
        problem
            .settings()
            .with(Setting.TOLERANCE, START_LOOSENESS * problem.settings().get(Setting.TOLERANCE)));
  }

  @Override
  public List<Stage> stages(Problem problem) {
    double gaps = 1 - problem.rows().observedShare();
    ObservedBatch batch = new ObservedBatch(problem);
    boolean isNear =
        gaps < FEW_GAPS && problem.given() == 0 && !problem.rows().preparation().zerosAreMissing();
    return List.of(
        new Stage(
            Stage.Role.ROUGH,
            () -> batch.takingCodesAsCertain(true),
            0,
            problem.origin() == Problem.Origin.UPDATE
                ? 0
                : (int) (CERTAIN_STEPS * Math.min(1, 2 * gaps)),
            0,
            ""),
        new Stage(
            isNear ? Stage.Role.POLISH : Stage.Role.MAIN,
            () -> batch.takingCodesAsCertain(false),
            1,
            Integer.MAX_VALUE,
            0,
            "none; only observed values are read"));
  }

  @Override
  public Batch batch(Problem problem) {
    return new ObservedBatch(problem);
  }

  /**
   * Each column gets the earlier rows' moments, times the share of them that had its attribute. A
   * model of ratings in format 2 has no such shares, and takes that of the new rows.
   */
  @Override
  public EarlierRows.StandIn earlier(Problem problem, EarlierRows rows) {
    EarlierMoments moments = new EarlierMoments(problem, rows);
    Preparation preparation = problem.rows().preparation();
    boolean unknown =
        preparation.zerosAreMissing()
            && Arrays.stream(rows.prior().observed()).allMatch(share -> share == 0 || share == 1);
    double level = unknown ? problem.rows().observedShare() : 1;
    double[] shares =
        IntStream.range(0, preparation.width())
            .mapToDouble(c -> level * rows.prior().observedShare(preparation.attributeOf(c)))
            .toArray();
    return fillsGaps(problem.dictionary())
        ? moments::statistics
        : () ->
            ObservedStatistics.ofEarlierRows(problem, moments.statistics(), rows.weight(), shares);
  }

  /**
   * A large dictionary cannot afford a Gram matrix for each column. Its atoms' step fills the gaps
   * from G·F instead, which bounds the loss from above (EM).
   */
  static boolean fillsGaps(Dictionary dictionary) {
    return Dictionary.isLarge(dictionary.size()) && !dictionary.preparation().zerosAreMissing();
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return SQUARED.coder(atoms);
  }

  /**
   * The start holds the rows once more, the masks as much again, and a pass half a Gram matrix for
   * each column.
   */
  @Override
  public double bytes(Settings settings, Shape shape) {
    double r = settings.get(Setting.ATOMS);
    boolean columnGrams =
        shape.inPasses() && (settings.zerosAreMissing() || !Dictionary.isLarge((int) r));
    return SQUARED.bytes(settings, shape)
        + 2 * shape.rows() * shape.layout().bytesPerRow(shape.width(), shape.nonzeros())
        + (columnGrams ? 4.0 * shape.width() * r * (r + 3) : 0);
  }

  @Override
  public String reference(Dictionary dictionary) {
    return SQUARED.reference(dictionary);
  }

  @Override
  public double error(double value, double predicted) {
    return SQUARED.error(value, predicted);
  }
}
