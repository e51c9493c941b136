package cnsc.internal.loss;

import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Layout;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows are compared with their rebuilds. A loss finds codes and gathers {@link Statistics}; the
 * loop, the passes and the hosts are the same for all losses.
 */
public interface Loss extends Serializable {
  /** An easier problem, whose atoms are the start of this one; or null to start from drawn rows. */
  default @Nullable Problem easier(Problem problem) {
    return null;
  }

  /** The batches that the loop descends on, one after another. */
  List<Stage> stages(Problem problem);

  /** A batch of all of the problem's rows, as for one block of a pass. */
  Batch batch(Problem problem);

  /** What stands in for the rows that a model has seen, while an update moves its atoms. */
  EarlierRows.StandIn earlier(Problem problem, EarlierRows rows);

  /** Finds the exact codes of rows. */
  Coder coder(AtomViews atoms);

  /** The most heap that the loss holds for so many rows, beside their values and the atoms. */
  double bytes(Settings settings, Shape shape);

  /**
   * The size of a fit: its rows in memory, their width and layout, and the mean nonzeros of one.
   */
  record Shape(double rows, int width, Layout layout, double nonzeros, boolean inPasses) {}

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
