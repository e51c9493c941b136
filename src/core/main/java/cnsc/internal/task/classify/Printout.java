package cnsc.internal.task.classify;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Naming;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** A classifier's atoms and classes in words. */
final class Printout {
  /** So many atoms explain a prediction. */
  static final int LEADING_REASONS = 8;

  /** A class is shown by so many attributes, and by so many atoms. */
  private static final int TOP_ATTRIBUTES = 8;

  private static final int LEADING_ATOMS = 3;

  private final KernelScore score;
  private final Preparation preparation;
  private final List<String> names;

  /** The mean of the atoms, on the attributes. */
  private final double[] centre;

  Printout(KernelScore score) {
    this.score = score;
    preparation = score.features().preparation();
    names =
        preparation.columnNames().stream().map(name -> name.replaceAll("\\p{Cntrl}", " ")).toList();
    float[] sum = new float[preparation.width()];
    Arrays.stream(score.atoms).forEach(atom -> Vectors.addScaled(1f / score.size(), atom, sum));
    centre = onAttributes(sum);
  }

  /**
   * The attributes in which an atom differs most from the others. They have their values in the
   * data's units, or for a direction in the atom's.
   */
  String atom(int j) {
    double[] atom = onAttributes(score.atoms[j]);
    boolean byAttribute = score.embedding.isByAttribute();
    double[] excess = MathArrays.ebeSubtract(atom, centre);
    Arrays.setAll(excess, a -> byAttribute || atom[a] * excess[a] > 0 ? excess[a] : 0);
    Arrays.setAll(excess, a -> isLabel(a) ? Math.max(0, excess[a]) : excess[a]);
    return Arrays.stream(Naming.strongest(score.size() > 1 ? excess : atom, TOP_ATTRIBUTES - 2))
        .mapToObj(
            a ->
                isLabel(a)
                    ? names.get(a)
                    : names.get(a)
                        + " "
                        + (byAttribute
                            ? inDataUnits(a, atom[a])
                            : String.format(Locale.ROOT, "%.2f", atom[a])))
        .collect(Collectors.joining(", "));
  }

  /**
   * For each class, the attributes whose means set it apart from the other rows, and the atoms that
   * are most like its mean. For a number, the attributes that rise and fall with it.
   */
  List<String> classes(Block rows, Targets targets) {
    double[] means = targets.means();
    float[][] deviations =
        Arrays.stream(targets.centred(means))
            .map(values -> Vectors.toFloats(MathArrays.ebeMultiply(values, targets.weights())))
            .toArray(float[][]::new);
    float[][] covariances = new float[means.length][rows.width()];
    try (Workers one = new Workers(1)) {
      rows.combine(deviations, covariances, one);
    }
    List<String> lines = new ArrayList<>();
    for (int c = 0; c < means.length; c++) {
      int group = c;
      int[] own = IntStream.range(0, score.size()).filter(j -> score.groups[j] == group).toArray();
      lines.add(
          targets.isNumeric()
              ? ""
              : String.format(
                  Locale.ROOT,
                  "\nClass %s: %.1f%% of the rows, %d atoms",
                  targets.classes().get(c).replaceAll("\\p{Cntrl}", " "),
                  100 * means[c],
                  own.length));
      double[] apart = onAttributes(covariances[c]);
      Arrays.setAll(apart, a -> isLabel(a) ? Math.max(0, apart[a]) : apart[a]);
      lines.add(
          (targets.isNumeric() ? "  Rises with:   " : "  Set apart by: ")
              + Arrays.stream(Naming.strongest(apart, TOP_ATTRIBUTES))
                  .mapToObj(a -> (apart[a] < 0 ? "low " : "") + names.get(a))
                  .collect(Collectors.joining(", ")));
      Arrays.stream(
              Vectors.descendingOrder(
                  Arrays.stream(own)
                      .mapToDouble(j -> Vectors.dot(score.atoms[j], covariances[group]))
                      .toArray()))
          .limit(LEADING_ATOMS)
          .forEach(t -> lines.add("  atom" + (own[t] + 1) + ": " + atom(own[t])));
    }
    return lines;
  }

  /**
   * An attribute's value to three digits. What is far below the attribute's spread is the rounding
   * of its level, and is dropped.
   */
  private String inDataUnits(int attribute, double level) {
    double[] knots = score.embedding.knots()[attribute];
    int magnitude = (int) Math.floor(Math.log10(knots[knots.length - 1] - knots[0]));
    return new BigDecimal(score.embedding.value(attribute, level))
        .round(new MathContext(3))
        .setScale(Math.max(6, 4 - magnitude), RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  /**
   * Whether an attribute is the indicator of a label, named "attribute=label". Only its presence is
   * reported.
   */
  private boolean isLabel(int attribute) {
    return names.get(attribute).contains("=");
  }

  private double[] onAttributes(float[] vector) {
    return preparation.joinSigns(Vectors.toDoubles(vector));
  }
}
