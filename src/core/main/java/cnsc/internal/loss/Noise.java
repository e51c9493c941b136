package cnsc.internal.loss;

import java.io.Serializable;

/**
 * The noise of rows about their fit on known atoms.
 *
 * @param variances under the squared error, each column's variance up to a factor that each row has
 *     for itself; empty under KL, where a value's variance follows from its mean
 */
public record Noise(double[] variances) implements Serializable {
  public static final Noise OF_COUNTS = new Noise(new double[0]);

  public boolean isOfCounts() {
    return variances.length == 0;
  }

  double variance(int column) {
    return isOfCounts() ? 1 : variances[column];
  }
}
