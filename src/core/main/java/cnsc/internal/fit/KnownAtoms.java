package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.ScaleGoal;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.report.Readout;
import cnsc.spi.Choices.Negative;
import cnsc.spi.Choices.SparsityAs;
import cnsc.spi.Message;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/** A known dictionary on the data's scaled attributes, in their order, with each atom's length. */
record KnownAtoms(List<String> names, double[][] scaled, double[] lengths) {
  /** Atoms with a cosine this near to 1 differ by no more than rounding. */
  private static final double ALIKE = 1e-10;

  static KnownAtoms of(NamedAtoms given, Table data, Preparation preparation, Settings settings) {
    NamedAtoms atoms = requireUsable(aligned(given, data, settings), settings);
    double[] divisors = preparation.scaling().divisors();
    double[][] scaled = atoms.values().clone();
    double[] lengths = new double[scaled.length];
    for (int j = 0; j < scaled.length; j++) {
      scaled[j] = divisors.length == 0 ? scaled[j] : MathArrays.ebeDivide(scaled[j], divisors);
      lengths[j] = MathArrays.safeNorm(scaled[j]);
      if (lengths[j] == 0) {
        throw new IllegalArgumentException(
            "The known atom '" + atoms.names().get(j) + "' is all zero: remove it.");
      }
    }
    return new KnownAtoms(atoms.names(), scaled, lengths).requireDistinct();
  }

  /** The atoms on the data's attributes, matched by name if both sides have names. */
  static NamedAtoms aligned(NamedAtoms given, Table data, Settings settings) {
    if (!data.names().isEmpty() && !given.attributes().isEmpty()) {
      return SharedAttributes.of(data.schema(), given).aligned(settings);
    }
    NamedAtoms atoms = given.facing(data.names(), data.width());
    if (atoms.width() != data.width()) {
      throw Refusal.format(
          "The atoms of %s have %s values and the data has %s attributes: give one value for each.",
          Setting.DICTIONARY, atoms.width(), data.width());
    }
    return atoms;
  }

  /**
   * Warns of atoms that were centred, as z-scores are, beside data that was not. About half of such
   * entries are negative, so the two shares must differ by more than a quarter.
   */
  List<Message> warnings(Table data) {
    double inAtoms = negativeShare(Arrays.stream(scaled));
    double inData =
        negativeShare(
            Arrays.stream(HashSample.places(data, HashSample.FOR_A_VOTE)).mapToObj(data::values));
    return inAtoms - inData > 0.25
        ? List.of(
            Message.format(
                "%s%% of the known atoms' values are negative, unlike the data's: if they are"
                    + " z-scores or log ratios, give %s in the data's own units.",
                Math.round(100 * inAtoms), Setting.DICTIONARY))
        : List.of();
  }

  private static double negativeShare(Stream<double[]> rows) {
    return rows.flatMapToDouble(Arrays::stream).map(value -> value < 0 ? 1 : 0).average().orElse(0);
  }

  /**
   * The options as a known dictionary of so many atoms changes them. Its atoms have their own
   * signs, so no attribute is split.
   */
  static Settings settings(Settings given, int known) {
    Readout.requireLinear(given.get(Setting.SCALE), Setting.DICTIONARY);
    int extra = given.get(Setting.EXTRA_ATOMS);
    boolean nothingMoves = extra == 0 && given.get(Setting.SPARSITY_AS) != SparsityAs.DENSITY;
    return given
        .with(Setting.DICTIONARY, "given")
        .with(ScaleGoal.SETTING, ScaleGoal.UNCHANGED)
        .with(Setting.ATOMS, known + extra)
        .with(Setting.FIXED, "first-last")
        .with(
            Setting.NEGATIVE,
            given.get(Setting.NEGATIVE) == Negative.ERROR ? Negative.ERROR : Negative.KEEP)
        .with(Setting.ITERATIONS, nothingMoves ? 0 : given.get(Setting.ITERATIONS));
  }

  /** The atoms at unit length, on the scaled attributes. */
  float[][] prepared() {
    float[][] prepared = new float[lengths.length][];
    Arrays.setAll(prepared, j -> Vectors.toFloats(MathArrays.scale(1 / lengths[j], scaled[j])));
    return prepared;
  }

  /**
   * Returns these atoms, or throws if one repeats another, as no data could tell them apart.
   * Repeats have the same cosine with any one vector, so they are neighbours in its order.
   */
  private KnownAtoms requireDistinct() {
    double[] places = IntStream.range(0, scaled[0].length).mapToDouble(Math::sin).toArray();
    int[] order =
        Vectors.descendingOrder(
            Arrays.stream(scaled).mapToDouble(atom -> Vectors.cosine(atom, places)).toArray());
    for (int p = 1; p < order.length; p++) {
      if (Vectors.cosine(scaled[order[p - 1]], scaled[order[p]]) > 1 - ALIKE) {
        throw Refusal.format(
            "The known atoms '%s' and '%s' are the same: remove one.",
            names.get(Math.min(order[p - 1], order[p])),
            names.get(Math.max(order[p - 1], order[p])));
      }
    }
    return this;
  }

  /** Returns known atoms, or throws if the loss cannot use them. */
  private static NamedAtoms requireUsable(NamedAtoms atoms, Settings settings) {
    for (int j = 0; j < atoms.size() && settings.isPoisson(); j++) {
      int c = Vectors.largest(MathArrays.scale(-1, atoms.values()[j]));
      if (atoms.values()[j][c] < 0) {
        String attribute =
            atoms.attributes().isEmpty()
                ? "attribute " + (c + 1)
                : "'" + atoms.attributes().get(c) + "'";
        throw Refusal.format(
            "The known atom '%s' has %s for %s, and a count's mean cannot be negative: correct it,"
                + " or fit with %s squared.",
            atoms.names().get(j), atoms.values()[j][c], attribute, Setting.LOSS);
      }
    }
    return atoms;
  }
}
