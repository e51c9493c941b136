package cnsc.internal.loss.poisson;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.AtomViews;
import cnsc.internal.loss.Batch;
import cnsc.internal.loss.Coder;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.EarlierRows;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.loss.Problem;
import cnsc.internal.prepare.Block;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The generalised Kullback–Leibler divergence between counts and their means g·F, which suits
 * Poisson noise. Its cost follows the nonzeros.
 *
 * @param background each attribute's share of the training counts, which a row's loss is compared
 *     with; equal shares if all atoms are known
 * @param gapWeight a gap counts as a zero of this weight: 0, or 0.001 in a model of format 2
 */
public record PoissonLoss(double[] background, double gapWeight) implements Loss {

  /**
   * The share of a starting atom that is the background, since a multiplicative step leaves 0 only
   * slowly.
   */
  static final double BLUR = 0.1;

  /** A row with more than this many times the median row's counts pins the atoms that it uses. */
  private static final double HEAVY = 100;

  /** The weights, lowered until no row is heavy. */
  public static float[] tempered(Block block) {
    double[] counts = new double[block.size()];
    Arrays.setAll(
        counts, i -> block.weights()[i] * Vectors.absoluteSum(block.nonzeros(i).values(), null));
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
  public Batch batch(Problem problem) {
    return new PoissonBatch(problem, background);
  }

  @Override
  public EarlierRows.StandIn earlier(EarlierRows rows, Workers workers) {
    return new EarlierCounts(rows, workers);
  }

  @Override
  public float[] startingAt(float[] atom) {
    float[] blurred = atom.clone();
    Vectors.addScaled(
        (float) (BLUR / (1 - BLUR) * Vectors.absoluteSum(atom, null)),
        Vectors.toFloats(background),
        blurred);
    Vectors.normalise(blurred);
    return blurred;
  }

  @Override
  public float leastShare() {
    return PoissonBatch.LEAST_SHARE;
  }

  @Override
  public Coder coder(AtomViews atoms) {
    return () -> new PoissonCoder(atoms, this);
  }

  @Override
  public String reference(Dictionary dictionary) {
    boolean even = Arrays.stream(background).allMatch(share -> share == background[0]);
    return "the deviance from %s shares (under kl, the sparsity has no effect)"
        .formatted(even ? "equal" : "the attributes' usual");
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
