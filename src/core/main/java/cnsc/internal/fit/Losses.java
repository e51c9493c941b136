package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Loss;
import cnsc.internal.loss.observed.ObservedLoss;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.loss.squared.SquaredLoss;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.spi.Choices;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** The choice of loss. */
public final class Losses {
  /** A catalogue that is printed with few digits sums to 1 only within about this. */
  private static final double SUM_ROUNDING = 0.02;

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

  /**
   * Turns auto into kl for counts on a dictionary of distributions, unless another option speaks of
   * the squared error.
   */
  static Settings resolve(Settings settings, @Nullable NamedAtoms dictionary, Table rows) {
    boolean open =
        Stream.of(Setting.LOSS, Setting.SPARSITY, Setting.COMPRESSION).noneMatch(settings::has)
            && settings.get(Setting.SPARSITY_AS) == Choices.SparsityAs.RELATIVE
            && settings.get(Setting.SIGNED) == Choices.Signed.NONE
            && settings.get(Setting.SOLVER) == Choices.Solver.COORDINATE
            && settings.get(Setting.ATOM_SPARSITY) == 0
            && (!settings.has(Setting.SCALE) || settings.get(Setting.SCALE) == Scale.NONE);
    boolean counts =
        open
            && dictionary != null
            && Arrays.stream(dictionary.facing(rows.names(), rows.width()).values())
                .allMatch(atom -> Math.abs(Vectors.sum(atom) - 1) < SUM_ROUNDING)
            && IntStream.range(0, rows.size())
                .allMatch(
                    i ->
                        Arrays.stream(rows.values(i))
                            .noneMatch(value -> value < 0 || value % 1 > 0));
    return counts ? settings.with(Setting.LOSS, Choices.Loss.KL) : settings;
  }
}
