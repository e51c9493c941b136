package cnsc;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.report.Report;
import cnsc.internal.store.FittedModel;
import cnsc.spi.Choices;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.math3.util.MathArrays;

/** A model in words. */
final class Summary {
  /** Of a dictionary with more atoms than this, only the leading ones get a line. */
  private static final int MOST_LISTED = 100;

  /** So many lines fit on a screen. */
  private static final int LEADING = 30;

  private Summary() {}

  /** The fit as a whole. */
  static String overview(FittedModel model, int attributes) {
    Report report = model.report();
    Dictionary dictionary = model.dictionary();
    return String.format(
            Locale.ROOT,
            """
            CNSC: %d atoms of %d attributes, from %d rows
            Loss:          %.6f of %s
            Nonzero codes: %.1f%%, or %.1f per row
            """,
            dictionary.size(),
            attributes,
            report.rows(),
            report.loss(),
            dictionary.loss().reference(dictionary),
            100 * report.density(),
            report.density() * dictionary.size())
        + descent(report)
        + (model.readout().units() == Units.LENGTHS
            ? ""
            : "Codes:         " + Choices.word(model.readout().units()) + "\n")
        + report.notes().stream().map(note -> note + "\n").collect(Collectors.joining());
  }

  /** How the atoms were learned. Known atoms need no iterations, and get no such lines. */
  private static String descent(Report report) {
    if (report.history().isEmpty()) {
      return "";
    }
    return "Compression:   %s\nStopped:       after %s iterations, because %s\n"
        .formatted(report.compression(), report.history().size(), report.ending());
  }

  /** A line for each atom, or for the leading ones of many. */
  static String atoms(Model model) {
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    // A name such as atom3_high_age would only repeat the description beside it.
    List<String> atoms = model.with(Names.NUMBERS).atomNames();
    int width = Math.max(8, atoms.stream().mapToInt(String::length).max().orElse(0));
    StringBuilder text = new StringBuilder("Atom" + " ".repeat(width - 2) + "Share  Used by");
    text.append(stability.length > 0 ? "  Stability" : "").append("  Description\n");

    int[] order =
        model.size() > MOST_LISTED
            ? Vectors.descendingOrder(shares)
            : MathArrays.natural(model.size());
    int listed = model.size() > MOST_LISTED ? LEADING : model.size();
    List<String> classes = model.atomClasses();
    int[] shown = Arrays.copyOf(order, listed);
    if (!classes.isEmpty()) {
      Arrays.sort(shown);
    }
    String heading = null;
    for (int j : shown) {
      if (!classes.isEmpty() && !classes.get(j).equals(heading)) {
        heading = classes.get(j);
        text.append("\nClass ").append(heading.replaceAll("\\p{Cntrl}", " ")).append('\n');
      }
      String name = String.format("%-" + width + "s", atoms.get(j).replaceAll("\\p{Cntrl}", " "));
      text.append(
          String.format(
              Locale.ROOT, "%s %5.1f%%   %5.1f%%", name, 100 * shares[j], 100 * usage[j]));
      text.append(stability.length > 0 ? String.format(Locale.ROOT, "  %9.2f", stability[j]) : "");
      text.append("  ").append(model.describe(j)).append('\n');
    }
    return text + rest(Arrays.copyOfRange(order, listed, order.length), shares, usage);
  }

  private static String rest(int[] atoms, double[] shares, double[] usage) {
    double[] users = Arrays.stream(atoms).mapToDouble(j -> 100 * usage[j]).sorted().toArray();
    if (atoms.length == 0) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        "The other %d atoms hold %.1f%%. Each is used by %.2f%% to %.2f%% of the rows (median"
            + " %.2f%%).\n",
        atoms.length,
        100 * Arrays.stream(atoms).mapToDouble(j -> shares[j]).sum(),
        users[0],
        users[users.length - 1],
        users[users.length / 2]);
  }

  static String warnings(List<String> warnings) {
    return warnings.stream()
        .map(warning -> "\nWarning: " + warning + "\n")
        .collect(Collectors.joining());
  }
}
