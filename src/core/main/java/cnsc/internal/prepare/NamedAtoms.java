package cnsc.internal.prepare;

import cnsc.internal.linalg.Vectors;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * A table of atoms in the data's units, which may lie in its rows or in its columns.
 *
 * @param names one for each row
 * @param attributes one for each column, or none
 */
public record NamedAtoms(List<String> names, List<String> attributes, double[][] values) {
  /** Rows without names are numbered, and repeated names get underscores. */
  public static NamedAtoms of(List<String> names, Table table) {
    if (table.size() == 0 || (!names.isEmpty() && names.size() != table.size())) {
      throw Refusal.format(
          "There are %s atoms and %s names: give some atoms, with a name each or with none.",
          table.size(), names.size());
    }
    double[][] values =
        IntStream.range(0, table.size()).mapToObj(table::values).toArray(double[][]::new);
    for (int j = 0; j < values.length; j++) {
      for (int c = 0; c < values[j].length; c++) {
        if (!Double.isFinite(values[j][c])) {
          throw Refusal.format(
              "The atoms have %s in %s: give finite values.",
              values[j][c], table.describeCell(j, c));
        }
      }
    }
    Set<String> taken = new HashSet<>();
    List<String> unique = names.stream().map(name -> Naming.unique(name, taken)).toList();
    return new NamedAtoms(
        names.isEmpty() ? Naming.atoms(values.length) : unique, List.copyOf(table.names()), values);
  }

  public int size() {
    return values.length;
  }

  public int width() {
    return values[0].length;
  }

  /**
   * This table or its transpose: whichever has more of these attributes, by name or else by number.
   */
  public NamedAtoms facing(List<String> wanted, int width) {
    NamedAtoms spelt =
        new NamedAtoms(Spellings.like(names, wanted), Spellings.like(attributes, wanted), values);
    boolean turn =
        (wanted.isEmpty() || attributes.isEmpty())
            ? (width() != width && size() == width)
            : shared(spelt.names, wanted) > shared(spelt.attributes, wanted);
    return turn ? spelt.transposed() : spelt;
  }

  public NamedAtoms transposed() {
    double[][] turned = MatrixUtils.createRealMatrix(values).transpose().getData();
    return new NamedAtoms(attributes.isEmpty() ? Naming.atoms(width()) : attributes, names, turned);
  }

  /** The atoms on these attributes, in this order, with 0 for any that they lack. */
  public NamedAtoms on(List<String> wanted) {
    Map<String, Integer> places = new HashMap<>();
    attributes.forEach(name -> places.put(name, places.size()));
    int[] columns = wanted.stream().mapToInt(name -> places.getOrDefault(name, width())).toArray();
    double[][] moved = new double[size()][];
    Arrays.setAll(moved, j -> Vectors.picked(Arrays.copyOf(values[j], width() + 1), columns));
    return new NamedAtoms(names, wanted, moved);
  }

  public static long shared(List<String> some, List<String> others) {
    return some.stream().filter(new HashSet<>(others)::contains).count();
  }
}
