package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Clusters;
import cnsc.spi.Matching;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** The clusters' sizes and centres, laid out as SimpleKMeans does. */
public final class CentroidTable {
  private static final int DECIMALS = 4;

  private CentroidTable() {}

  /** A numeric attribute shows its mean, and a nominal one its commonest label. */
  public static String of(Clusters clusters, Instances header) {
    List<double[]> centres = new ArrayList<>(List.of(clusters.mean()));
    List<String> titles = new ArrayList<>(List.of("Attribute", "Full Data"));
    List<String> sizes = new ArrayList<>(List.of("", size(Utils.sum(clusters.sizes()))));
    for (int c = 0; c < clusters.size(); c++) {
      centres.add(clusters.centre(c));
      titles.add(String.valueOf(c));
      sizes.add(size(clusters.sizes()[c]));
    }
    Matching coded =
        Matching.of(Selection.schema(header, a -> true), clusters.model().schema(), Absent.ERROR);
    List<List<String>> lines = new ArrayList<>(List.of(titles, sizes));
    for (Attribute attribute : Collections.list(header.enumerateAttributes())) {
      if (coded.uses(attribute.index())) {
        List<String> line = new ArrayList<>(List.of(attribute.name()));
        centres.forEach(
            centre -> line.add(cell(attribute, coded.cellOf(attribute.index(), centre))));
        lines.add(line);
      }
    }
    return "Final cluster centroids:\n" + aligned(lines);
  }

  private static String size(double weight) {
    return String.format(Locale.ROOT, "(%.1f)", weight);
  }

  private static String cell(Attribute attribute, double value) {
    if (Double.isNaN(value)) {
      return "missing";
    }
    return attribute.isNominal()
        ? attribute.value((int) value)
        : Utils.doubleToString(value, DECIMALS);
  }

  private static String aligned(List<List<String>> lines) {
    int first = lines.stream().mapToInt(line -> line.get(0).length()).max().orElseThrow();
    int width =
        2
            + lines.stream()
                .flatMap(line -> line.stream().skip(1))
                .mapToInt(String::length)
                .max()
                .orElseThrow();
    List<String> text =
        new ArrayList<>(
            List.of(" ".repeat(first + width) + ("%" + width + "s").formatted("Cluster#")));
    String format = "%-" + first + "s" + ("%" + width + "s").repeat(lines.get(0).size() - 1);
    lines.forEach(line -> text.add(format.formatted(line.toArray())));
    text.add(3, "=".repeat(text.get(1).length()));
    return String.join("\n", text) + "\n";
  }
}
