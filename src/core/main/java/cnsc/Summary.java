package cnsc;

import cnsc.internal.host.Naming;
import cnsc.internal.model.Dictionary;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.Report;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A model in words. */
final class Summary {
  private Summary() {}

  /** The fit as a whole. */
  static String overview(FittedModel model) {
    Report report = model.report();
    Dictionary dictionary = model.dictionary();
    return String.format(
        Locale.ROOT,
        """
        CNSC: %d atoms of %d attributes, from %d rows
        Loss:          %.6f of the data's squared length (lambda %.4g)
        Nonzero codes: %.1f%%
        Compression:   %s
        Stopped:       after %d iterations, as %s
        """,
        dictionary.size(),
        dictionary.preparation().attributes(),
        report.rows(),
        report.loss(),
        dictionary.absoluteLambda(),
        100 * report.density(),
        report.compression(),
        report.history().size(),
        report.ending());
  }

  /** A line for each atom. */
  static String atoms(Model model) {
    double[] shares = model.shares();
    double[] usage = model.usage();
    double[] stability = model.stability();
    StringBuilder text =
        new StringBuilder(
            "Atom      Share  Used by"
                + (stability.length > 0 ? "  Stability" : "")
                + "  Top attributes\n");
    List<String> atoms = model.atomNames();
    List<String> columns = model.columnNames();
    for (int j = 0; j < model.size(); j++) {
      text.append(
              String.format(
                  Locale.ROOT,
                  "%-8s %5.1f%%   %5.1f%%",
                  atoms.get(j),
                  100 * shares[j],
                  100 * usage[j]))
          .append(stability.length > 0 ? String.format(Locale.ROOT, "  %9.2f", stability[j]) : "")
          .append("  ")
          .append(Naming.topAttributes(model.atom(j), columns))
          .append('\n');
    }
    return text.toString();
  }

  static String warnings(List<String> warnings) {
    return warnings.stream()
        .map(warning -> "\nWarning: " + warning + "\n")
        .collect(Collectors.joining());
  }
}
