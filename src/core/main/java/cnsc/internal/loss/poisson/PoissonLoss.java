package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.loss.Problem;
import cnsc.internal.loss.Stage;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.prepare.PreparedRows;
import cnsc.internal.prepare.Views;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The generalised Kullback–Leibler divergence between counts and their means g·F, which suits
 * Poisson noise. Its cost follows the nonzeros.
 *
 * @param background each attribute's share of the training counts, which a row's loss is compared
 *     with
 * @param gapWeight a gap counts as a zero of this weight: 0, or 0.001 in a model of format 2
 */
public record PoissonLoss(double[] background, double gapWeight) implements Loss {
  /** The start only has to point the atoms at different parts. */
  private static final int START_ITERATIONS = 8;

  /**
   * The share of a starting atom that is the background, since a multiplicative step leaves 0 only
   * slowly.
   */
  private static final double BLUR = 0.1;

  /** A row with more than this many times the median row's counts pins the atoms that it uses. */
  private static final double HEAVY = 100;

  /**
   * The rows with the heavy ones weighed down, if there are any. Otherwise it is a squared-error
   * fit of the counts' square roots, whose noise is about even.
   */
  @Override
  public @Nullable Problem easier(Problem problem) {
    PreparedRows rows = problem.rows();
    Block block = rows.block();
    float[] tempered = tempered(block);
    if (!Arrays.equals(tempered, block.weights())) {
      return problem.with(
          new PreparedRows(
              rows.table(),
              rows.preparation(),
              block.select(MathArrays.natural(tempered.length), tempered),
              rows.masks()),
          problem.dictionary(),
          problem.settings());
    }
    if (rows.preparation().zerosAreMissing() || problem.isPublished()) {
      return null;
    }
    Table roots = Views.rooted(block.asTable());
    return SquaredLoss.on(
        block.layout().load(roots, Preparation.none(roots), block.weights(), problem.workers()),
        problem,
        problem.constraint(),
        problem.settings().with(Setting.ITERATIONS, START_ITERATIONS));
  }

  /** The weights, lowered until no row is heavy. */
  static float[] tempered(Block block) {
    Row row = new Row();
    double[] counts = new double[block.size()];
    for (int i = 0; i < counts.length; i++) {
      block.copyRow(i, row);
      counts[i] = block.weights()[i] * StatUtils.sum(row.values(), 0, row.count());
    }
    double limit =
        HEAVY
            * StatUtils.percentile(Arrays.stream(counts).filter(count -> count > 0).toArray(), 50);
    float[] weights = block.weights().clone();
    for (int i = 0; i < counts.length; i++) {
      weights[i] *= counts[i] > 2 * limit ? (float) (limit / counts[i]) : 1;
    }
    return weights;
  }

  @Override
  public List<Stage> stages(Problem problem) {
    PoissonBatch batch = new PoissonBatch(problem, background);
    boolean blurs =
        problem.settings().get(Setting.ITERATIONS) > 0
            && (problem.given() == problem.size() || !batch.hasHeavyRows());
    for (int j = 0; j < problem.size() && blurs; j++) {
      if (!problem.constraint().fixed().get(j)) {
        float[] atom = problem.atoms()[j];
        Vectors.addScaled(
            (float) (BLUR / (1 - BLUR) * Vectors.absoluteSum(atom, null)),
            Vectors.toFloats(background),
            atom);
        Vectors.normalise(atom);
      }
    }
    return List.of(
        new Stage(
            Stage.Role.MAIN,
            () -> batch,
            1,
            Integer.MAX_VALUE,
            0,
            "none; only nonzero counts are read"));
  }

  @Override
  public Batch batch(Problem problem) {
    return new PoissonBatch(problem, background);
  }

  @Override
  public EarlierRows.StandIn earlier(Problem problem, EarlierRows rows) {
    return () -> PoissonStatistics.ofEarlierRows(problem, rows);
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return () -> new PoissonCoder(atoms, this);
  }

  /** The start holds the rows once more, and the batch their nonzeros and its lanes' sums. */
  @Override
  public double bytes(Settings settings, Shape shape) {
    return new SquaredLoss().bytes(settings, shape)
        + shape.rows()
            * (Layout.SPARSE.bytesPerRow(shape.width(), shape.nonzeros())
                + shape.layout().bytesPerRow(shape.width(), shape.nonzeros()))
        + PoissonBatch.LANES * (Float.BYTES * settings.get(Setting.ATOMS) + 16.0) * shape.width();
  }

  @Override
  public String reference(Dictionary dictionary) {
    return "the deviance from the attributes' usual shares (under kl, the sparsity has no effect)";
  }

  @Override
  public double error(double value, double predicted) {
    return Deviance.of(value, predicted);
  }

  /**
   * Counts are compared with the usual shares at their row's level. A prediction is at least a
   * hundredth of that, or one count could decide; and a count where none was ever seen is left out.
   */
  @Override
  public Errors heldOut(double value, double predicted, double mean, double level) {
    double usual = level * mean;
    double ofUsual = error(value, usual);
    return Double.isFinite(ofUsual)
        ? new Errors(error(value, Math.max(predicted, usual / 100)), ofUsual, ofUsual)
        : Errors.NONE;
  }
}
