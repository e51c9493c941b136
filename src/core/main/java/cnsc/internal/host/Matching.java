package cnsc.internal.host;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Moves the columns of a host's rows to where a model expects them. */
public final class Matching implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] places;
  private final int width;
  private final boolean unchanged;

  /** Takes each present column's new place, or −1 if it is left out. */
  public Matching(int[] places, int width) {
    this.places = places;
    this.width = width;
    unchanged = places.length == width && IntStream.range(0, width).allMatch(c -> places[c] == c);
  }

  /** By name if both sides have names, and otherwise by position. */
  public static Matching of(
      List<String> present, int presentWidth, List<String> wanted, int wantedWidth) {
    if (present.isEmpty() || wanted.isEmpty()) {
      if (presentWidth != wantedWidth) {
        throw new IllegalArgumentException(
            "The model takes "
                + wantedWidth
                + " attributes by position, and the data has "
                + presentWidth
                + ": give one for each.");
      }
      return new Matching(MathArrays.natural(wantedWidth), wantedWidth);
    }
    Map<String, Integer> left = new LinkedHashMap<>();
    wanted.forEach(name -> left.put(name, left.size()));
    int[] places =
        present.stream()
            .mapToInt(name -> Objects.requireNonNullElse(left.remove(name), -1))
            .toArray();
    if (!left.isEmpty()) {
      throw lacking(left.keySet().iterator().next());
    }
    return new Matching(places, wantedWidth);
  }

  /** The error for data without one of a model's attributes. */
  public static IllegalArgumentException lacking(String name) {
    return new IllegalArgumentException(
        "The model needs the numeric attribute '"
            + name
            + "', which the data lacks: add it, or fit a new model.");
  }

  public int width() {
    return width;
  }

  /** A present column's new place, or −1. */
  public int placeOf(int column) {
    return column < places.length ? places[column] : -1;
  }

  /** Rearranges a row in place. */
  public void apply(Row row) {
    if (unchanged && (row.count() == 0 || row.column(row.count() - 1) < width)) {
      return;
    }
    double[] values = Arrays.copyOf(row.values(), row.count());
    int[] moved = new int[values.length];
    Arrays.setAll(moved, t -> placeOf(row.column(t)));
    if (row.isDense()) {
      Arrays.fill(row.startDense(width), 0);
    } else {
      row.startSparse();
    }
    for (int t = 0; t < values.length; t++) {
      if (moved[t] >= 0) {
        row.append(moved[t], values[t]);
      }
    }
    if (!row.isDense()) {
      row.sort();
    }
  }
}
