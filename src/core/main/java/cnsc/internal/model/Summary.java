package cnsc.internal.model;

import cnsc.internal.math.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A model in words. */
public final class Summary {
  private static final int TOP_ATTRIBUTES = 6;

  private Summary() {}

  /** The fit as a whole, then a line for each atom. */
  public static String of(FittedModel model) {
    Report report = model.report();
    StringBuilder text = new StringBuilder(overview(model));
    boolean restarted = report.stability().length > 0;
    text.append("\nAtom      Share  Used by")
        .append(restarted ? "  Stability" : "")
        .append("  Top attributes\n");
    List<String> names = model.dictionary().preparation().columnNames();
    for (int j = 0; j < model.dictionary().size(); j++) {
      text.append(
          String.format(
              Locale.ROOT,
              "%-8s %5.1f%%   %5.1f%%",
              "atom" + (j + 1),
              100 * report.shares()[j],
              100 * report.usage()[j]));
      text.append(restarted ? String.format(Locale.ROOT, "  %9.2f", report.stability()[j]) : "");
      text.append("  ")
          .append(topAttributes(Vectors.toDoubles(model.dictionary().atoms()[j]), names))
          .append('\n');
    }
    for (String warning : report.warnings()) {
      text.append("\nWarning: ").append(warning).append('\n');
    }
    return text.toString();
  }

  /** The fit as a whole. */
  public static String overview(FittedModel model) {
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

  /** The positions of the largest entries by size, largest first, without zeros. */
  public static int[] strongest(double[] entries, int most) {
    int[] top = new int[most + 1];
    int count = 0;
    for (int c = 0; c < entries.length; c++) {
      int place = count;
      for (; place > 0 && Math.abs(entries[c]) > Math.abs(entries[top[place - 1]]); place--) {
        top[place] = top[place - 1];
      }
      top[place] = c;
      count += (count < most && Math.abs(entries[c]) > 0) ? 1 : 0;
    }
    return Arrays.copyOf(top, count);
  }

  /** The largest entries with their names, on one line. */
  public static String topAttributes(double[] entries, List<String> names) {
    StringJoiner line = new StringJoiner(", ");
    for (int c : strongest(entries, TOP_ATTRIBUTES)) {
      line.add(
          String.format(
              Locale.ROOT, "%s %.2f", names.get(c).replaceAll("\\p{Cntrl}", " "), entries[c]));
    }
    return line.toString();
  }
}
