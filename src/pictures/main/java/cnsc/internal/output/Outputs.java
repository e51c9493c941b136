package cnsc.internal.output;

import cnsc.Emit;
import cnsc.spi.Setting;

/** What Weka's filter and the command line agree on about the tables that they write. */
public final class Outputs {
  public static final Setting<Emit> EMIT =
      Setting.choice(
          "emit",
          Emit.CODES,
          "What to output: the codes, the rows rebuilt from them (denoised, with missing values"
              + " filled in), the input and a residual, which is the length of each row's error, or"
              + " the input with only its missing values filled in.");

  public static final Setting<Boolean> COSINE =
      Setting.toggle(
          "cosine",
          "cosine",
          "Add the column cosine, between each row and its rebuild: 1 is a perfect fit.");

  public static final Setting<Boolean> INTERVALS =
      Setting.toggle(
          "intervals",
          "intervals",
          "With amounts or shares, add the columns NAME_low and NAME_high for each atom: a 95%"
              + " interval, which allows for the choice of atoms.");

  /** Enough decimals for every double to be read back unchanged from ARFF. */
  public static final int ALL_DECIMALS = 340;

  /** The column that {@link Emit#RESIDUAL} adds. */
  public static final String RESIDUAL = "residual";

  private Outputs() {}
}
