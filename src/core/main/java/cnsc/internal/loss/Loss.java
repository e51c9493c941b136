package cnsc.internal.loss;

import cnsc.internal.linalg.Workers;
import java.io.Serializable;

/**
 * How rows are compared with their rebuilds. A loss finds codes and gathers {@link Statistics}; the
 * loop, the passes and the hosts are the same for all losses.
 */
public interface Loss extends Serializable {

  /** A batch of the problem's rows themselves. */
  Batch batch(Problem problem);

  /** What stands in for the rows that a model has seen, while an update moves its atoms. */
  EarlierRows.StandIn earlier(EarlierRows rows, Workers workers);

  /** The unit atom from which a descent sets out toward the given one. */
  default float[] startingAt(float[] atom) {
    return atom;
  }

  /** The share of an atom's entry that must survive extrapolation, if a step cannot leave 0. */
  default float leastShare() {
    return 0;
  }

  /** Finds the exact codes of rows. */
  Coder coder(AtomViews atoms);

  /** What the reported loss is a share of, in words. */
  String reference(Dictionary dictionary);

  /** The error of one predicted value. */
  double error(double value, double predicted);

  /**
   * Judges the prediction of a held-out value.
   *
   * @param mean the attribute's mean in the training rows
   * @param level the size of the row's other values, as a multiple of their means
   */
  default Errors heldOut(double value, double predicted, double mean, double level) {
    return new Errors(error(value, predicted), error(value, mean), error(value, 0));
  }

  /**
   * The errors on some held-out values, of their predictions and of their attributes' means.
   *
   * @param size what errors are reported as a share of
   */
  record Errors(double ofPrediction, double ofMean, double size) {
    public static final Errors NONE = new Errors(0, 0, 0);

    public Errors plus(Errors other) {
      return new Errors(
          ofPrediction + other.ofPrediction, ofMean + other.ofMean, size + other.size);
    }
  }
}
