package cnsc.internal.guess;

import cnsc.Schema;
import cnsc.Schema.Usual;
import cnsc.internal.linalg.Vectors;
import cnsc.spi.Message;
import cnsc.spi.Remedy;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Notices a few attributes of which each outweighs all the lesser ones together, as an aligner's
 * counts of unmapped reads do among genes. They may be true measurements, so the fit keeps them and
 * warns.
 */
public final class LoudAttributes {
  /** They are at most so many, and at most one in so many attributes. */
  private static final int FEW = 10;

  /**
   * Skewed data thins out gradually, so the least of them must have this many times the next one's
   * energy.
   */
  private static final double APART = 10;

  private LoudAttributes() {}

  /**
   * The warning for rows with this schema's usual values, if they have such attributes.
   *
   * @param inOwnUnits false if each attribute is scaled, as in a table of mixed units, where a
   *     large unit is no news. Only a wide table of counts is then in doubt
   */
  public static Optional<Message> in(Schema schema, Table rows, boolean inOwnUnits) {
    double[] lesser = schema.usual().stream().mapToDouble(LoudAttributes::energy).toArray();
    int[] largest = new int[schema.hasNames() ? Math.min(FEW, lesser.length / FEW) : 0];
    int loud = 0;
    for (int rank = 0; rank < largest.length; rank++) {
      largest[rank] = Vectors.largest(lesser);
      double energy = lesser[largest[rank]];
      lesser[largest[rank]] = 0;
      if (energy > Math.max(Vectors.sum(lesser), APART * lesser[Vectors.largest(lesser)])) {
        loud = rank + 1;
      }
    }
    String names =
        Arrays.stream(largest)
            .limit(loud)
            .sorted()
            .mapToObj(c -> "'" + schema.columnNames().get(c) + "'")
            .collect(Collectors.joining(", "));
    boolean wide = schema.attributes().size() >= FEW * FEW;
    return loud == 0 || !(inOwnUnits || (wide && Counts.of(rows).found()))
        ? Optional.empty()
        : Optional.of(
            Message.format(
                "The values of %s dwarf those of all other attributes. If they are not measurements"
                    + " like the others, leave them out with %s.",
                names, Remedy.EXCLUDE));
  }

  /** A column's mean square, or 0 if it has no values. */
  private static double energy(Usual column) {
    double root = Math.hypot(column.mean(), column.deviation());
    return Double.isNaN(root) ? 0 : root * root;
  }
}
