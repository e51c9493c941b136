package cnsc.internal.report;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.Prior;
import cnsc.internal.loss.Totals;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Message;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a user should know of a finished fit, each with a remedy. */
public final class Warnings {
  /** The share of rows without a code from which the penalty is called too high. */
  private static final double MANY_UNCODED = 0.1;

  /** The share of the fit from which one attribute is said to drown the others. */
  private static final double NEARLY_ALL = 0.9;

  /** The manual promises a density this near to the wanted one, or a warning. */
  private static final double PROMISED_DENSITY = 0.02;

  /**
   * What to look for.
   *
   * @param unusedAtoms false for known atoms, most of which a cohort need not hold
   * @param dominantAttribute whether the user chose the scale, and could choose another
   * @param density the wanted share of nonzero codes, or NaN
   */
  public record Checks(boolean unusedAtoms, boolean dominantAttribute, double density) {}

  private Warnings() {}

  public static List<Message> of(Dictionary dictionary, Totals totals, Checks checks) {
    if (totals.energy() == 0 && totals.density() == 0) {
      return List.of(
          Message.of(
              "Every coded value is zero, so every code is zero: check which attributes are"
                  + " coded."));
    }
    List<Message> warnings = new ArrayList<>();
    long unused = Arrays.stream(totals.usage()).filter(usage -> usage == 0).count();
    int atoms = totals.usage().length;
    if (totals.uncodedShare() >= MANY_UNCODED) {
      String rows =
          unused == atoms
              ? "Every code is zero"
              : percent(totals.uncodedShare()) + " of the rows have an all-zero code";
      warnings.add(Message.of(rows + ": lower ", Setting.SPARSITY, ", or use more atoms."));
    }
    if (unused > 0 && unused < atoms && checks.unusedAtoms()) {
      warnings.add(
          Message.format(
              "No row uses %s of the %s atoms: lower %s or %s.",
              unused, atoms, Setting.ATOMS, Setting.SPARSITY));
    }
    if (checks.dominantAttribute()) {
      addDominantAttribute(dictionary, totals.shares(), warnings);
    }
    if (Math.abs(totals.density() - checks.density()) > PROMISED_DENSITY) {
      warnings.add(
          Message.format(
              "No lambda gives a density of %s; the nearest is %s: ask for that, or change %s.",
              checks.density(),
              String.format(Locale.ROOT, "%.3f", totals.density()),
              Setting.ATOMS));
    }

    addUnobserved(dictionary, warnings);
    return warnings;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.0f%%", 100 * share);
  }

  private static void addUnobserved(Dictionary dictionary, List<Message> warnings) {
    Preparation preparation = dictionary.preparation();
    Prior prior = dictionary.prior();
    int[] attributes =
        IntStream.range(0, preparation.attributes())
            .filter(a -> prior != null && prior.observedShare(a) == 0)
            .toArray();
    if (attributes.length > 0) {
      String more =
          attributes.length > 1 ? " and " + (attributes.length - 1) + " more attributes" : "";
      warnings.add(
          Message.format(
              "No row has a value for '%s'%s, which cannot be rebuilt and will stay missing.",
              preparation.columnNames().get(attributes[0]), more));
    }
  }

  private static void addDominantAttribute(
      Dictionary dictionary, double[] shares, List<Message> warnings) {
    Preparation preparation = dictionary.preparation();
    if (preparation.attributes() == 1
        || preparation.scale() == Scale.ATTRIBUTES
        || preparation.scale() == Scale.RANGE) {
      return;
    }
    double[] energies = new double[preparation.width()];
    for (int j = 0; j < shares.length; j++) {
      float[] atom = dictionary.atoms()[j];
      for (int c = 0; c < atom.length; c++) {
        energies[c] += shares[j] * atom[c] * atom[c];
      }
    }
    int[] split = preparation.split();
    for (int s = 0; s < split.length; s++) {
      energies[split[s]] += energies[preparation.attributes() + s];
    }
    int top = Vectors.largest(energies);
    if (energies[top] >= NEARLY_ALL) {
      warnings.add(
          Message.format(
              "The attribute '%s' holds about %s of the sum of squares, so the others hardly count:"
                  + " set %s to range.",
              preparation.columnNames().get(top), percent(energies[top]), Setting.SCALE));
    }
  }
}
