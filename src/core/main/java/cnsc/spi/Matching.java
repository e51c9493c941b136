package cnsc.spi;

import cnsc.Absent;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Moves the columns of a host's rows to where a model expects them. */
public final class Matching implements Serializable {
  private static final long serialVersionUID = 1;

  /** For hosts, which say so when they cannot match by name. */
  public static final String BY_POSITION =
      "Only one of the model and the data names its attributes, so they are matched by position:"
          + " check their order.";

  private final int[] places;
  private final int width;
  private final boolean unchanged;

  /** The columns that become gaps. */
  private final int[] gaps;

  /** Takes each present column's new place, or −1 if it is left out. */
  public Matching(int[] places, int width) {
    this(places, width, new int[0]);
  }

  private Matching(int[] places, int width, int[] gaps) {
    this.gaps = gaps;
    this.places = places;
    this.width = width;
    unchanged = places.length == width && IntStream.range(0, width).allMatch(c -> places[c] == c);
  }

  /** By name if both sides have names, and otherwise by position. */
  public static Matching of(
      List<String> present, int presentWidth, List<String> wanted, int wantedWidth, Absent absent) {
    if (present.isEmpty() || wanted.isEmpty()) {
      if (presentWidth != wantedWidth) {
        throw Refusal.format(
            "The model takes %s attributes by position, and the data has %s: give one for each.",
            wantedWidth, presentWidth);
      }
      return new Matching(MathArrays.natural(wantedWidth), wantedWidth);
    }
    Map<String, Integer> left = new LinkedHashMap<>();
    wanted.forEach(name -> left.put(name, left.size()));
    int[] places =
        MutationKinds.speltLike(present, wanted).stream()
            .mapToInt(name -> Objects.requireNonNullElse(left.remove(name), -1))
            .toArray();
    requireAllowed(left.keySet(), wanted.size(), absent);
    int[] lacking = left.values().stream().mapToInt(place -> place).toArray();
    return new Matching(places, wantedWidth, absent == Absent.MISSING ? lacking : new int[0]);
  }

  /**
   * Throws if data lacks all of a model's so many attributes, or some that the rule does not allow
   * it to.
   */
  public static void requireAllowed(Collection<String> lacking, int attributes, Absent absent) {
    if (lacking.size() == attributes) {
      throw Refusal.format(
          "The data has none of the model's attributes, such as '%s': check the file and its"
              + " header.",
          lacking.iterator().next());
    }
    if (!lacking.isEmpty() && absent == Absent.ERROR) {
      throw Refusal.format(
          "The data lacks %s of the model's numeric attributes: add them, or set %s to missing or"
              + " zero.",
          Naming.some(lacking), Setting.ABSENT);
    }
  }

  /** This matching for rows that hold the present columns at these places, among so many. */
  public Matching from(int[] present, int columns) {
    int[] moved = new int[columns];
    Arrays.fill(moved, -1);
    IntStream.range(0, present.length).forEach(t -> moved[present[t]] = placeOf(t));
    return new Matching(moved, width, gaps);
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
    for (int gap : gaps) {
      row.append(gap, Double.NaN);
    }
    if (!row.isDense()) {
      row.sort();
    }
  }
}
