package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.observed.ObservedLoss;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Refusal;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.NamedAtoms;
import org.apache.commons.math3.util.MathArrays;

/** The choice of loss. */
public final class Losses {
  private Losses() {}

  /**
   * The loss that the options ask for, on rows with or without gaps. It takes the survey's shares,
   * which the heap's check can do without.
   */
  public static Loss of(Settings settings, boolean hasGaps, double[] shares) {
    return settings.isPoisson() ? new PoissonLoss(shares, 0) : withGaps(new SquaredLoss(), hasGaps);
  }

  /** The loss under which a model's loss is continued on rows with or without gaps. */
  public static Loss withGaps(Loss loss, boolean hasGaps) {
    return loss instanceof PoissonLoss ? loss : hasGaps ? new ObservedLoss() : new SquaredLoss();
  }

  /** Whether the loss needs to know all rows before it can be made. */
  static boolean needSurvey(Settings settings) {
    return settings.isPoisson() || settings.zerosAreMissing();
  }

  /** Returns known atoms, or throws if the loss cannot use them. */
  static NamedAtoms requireUsable(NamedAtoms atoms, Settings settings) {
    for (int j = 0; j < atoms.size() && settings.isPoisson(); j++) {
      int c = Vectors.largest(MathArrays.scale(-1, atoms.values()[j]));
      if (atoms.values()[j][c] < 0) {
        throw new Refusal(
            "The known atom '"
                + atoms.names().get(j)
                + "' has "
                + atoms.values()[j][c]
                + " for "
                + (atoms.attributes().isEmpty()
                    ? "attribute " + (c + 1)
                    : "'" + atoms.attributes().get(c) + "'")
                + ", and a count's mean cannot be negative: mend it, or fit with ",
            Setting.LOSS,
            " squared.");
      }
    }
    return atoms;
  }
}
