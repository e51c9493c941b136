package weka.core;

import cnsc.internal.weka.Selection;
import cnsc.internal.weka.SketchDistance;
import cnsc.sketch.StableSketch;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Estimates the l_p distance of two rows from what StableProjection made of them. */
public final class StableDistance extends SketchDistance<StableDistance.Kept> {
  private static final long serialVersionUID = 1;
  private static final Pattern PROJECTION = Pattern.compile("l(\\d+(?:\\.\\d+)?)_(\\d+)_*");

  /** A row's projections, and the labels that the filter passed through. */
  record Kept(double[] projections, double[] labels) {
    long mismatches(Kept other) {
      // A missing label is NaN, and so differs from every label, as in Weka's own distances.
      return IntStream.range(0, labels.length).filter(a -> labels[a] != other.labels[a]).count();
    }
  }

  public StableDistance() {}

  public String globalInfo() {
    return "Estimates the l_p distance of the original rows from the output of the filter"
        + " StableProjection, whose attribute names tell p. A nominal attribute whose labels"
        + " differ adds 1 under the root. Other attributes are ignored.";
  }

  @Override
  protected List<Setting<?>> ownSettings() {
    return List.of();
  }

  @Override
  protected Measure<Kept> measure(Instances header) {
    List<Integer> attributes = new ArrayList<>();
    List<Integer> labels = new ArrayList<>();
    double order = 0;
    for (int a : Selection.inRange(header, getAttributeIndices(), getInvertSelection())) {
      Matcher name = PROJECTION.matcher(header.attribute(a).name());
      if (name.matches()
          && (attributes.isEmpty() || Double.parseDouble(name.group(1)) == order)
          && name.group(2).equals(String.valueOf(attributes.size() + 1))) {
        attributes.add(a);
        order = Double.parseDouble(name.group(1));
      } else if (isLabel(header.attribute(a))) {
        labels.add(a);
      }
    }
    if (attributes.isEmpty()) {
      throw new IllegalArgumentException(
          "StableDistance finds no attribute like l2_1: put the filter StableProjection first.");
    }
    StableSketch sketcher =
        new StableSketch(
            order, order <= 2 ? attributes.size() : attributes.size() / ((int) order - 1), 0);
    return new Measure<>(
        row -> new Kept(values(row, attributes), labels.stream().mapToDouble(row::value).toArray()),
        (first, second) ->
            Math.pow(
                Math.max(0, sketcher.distance(first.projections(), second.projections()))
                    + first.mismatches(second),
                1 / sketcher.order()));
  }

  private static double[] values(Instance row, List<Integer> attributes) {
    double[] values = attributes.stream().mapToDouble(row::value).toArray();
    if (!Arrays.stream(values).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "A projection is missing or infinite: project the row again.");
    }
    return values;
  }
}
