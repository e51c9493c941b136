package cnsc.internal.prepare;

import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.spi.MutationKinds;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A table of atoms in the data's units, which may lie in its rows or in its columns.
 *
 * @param names one for each row
 * @param attributes one for each column, or none
 * @param otherNames further columns of text, any of which may name the rows as the data does
 * @param leading the number of columns that stand before one of text, and so describe the rows
 */
public record NamedAtoms(
    List<String> names,
    List<String> attributes,
    double[][] values,
    List<List<String>> otherNames,
    int leading) {
  /** A hundred shares that are printed with three decimals sum to 1 within this, at worst. */
  private static final double SUM_ROUNDING = 0.05;

  public NamedAtoms(List<String> names, List<String> attributes, double[][] values) {
    this(names, attributes, values, List.of(), 0);
  }

  /**
   * Takes a table with its columns of text, of which the first names the rows. Rows without names
   * are numbered, and repeated names get underscores.
   */
  public static NamedAtoms of(List<List<String>> texts, Table table) {
    List<String> names = texts.isEmpty() ? List.of() : texts.get(0);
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
    List<List<String>> others = new ArrayList<>(texts.stream().skip(1).toList());
    // A kind of mutation may take two columns.
    for (int t = 1; t < texts.size(); t++) {
      List<String> first = texts.get(t - 1);
      List<String> second = texts.get(t);
      others.add(
          IntStream.range(0, values.length)
              .mapToObj(j -> first.get(j) + "_" + second.get(j))
              .toList());
    }
    return new NamedAtoms(
        names.isEmpty() ? Naming.atoms(values.length) : unique(names),
        List.copyOf(table.names()),
        values,
        others,
        leading(table.schema()));
  }

  private static List<String> unique(List<String> names) {
    Set<String> taken = new HashSet<>();
    return names.stream().map(name -> Naming.unique(name, taken)).toList();
  }

  /** The number of columns before the last text that has columns behind it. */
  private static int leading(Schema schema) {
    int leading = 0;
    int columns = 0;
    for (Schema.Attribute attribute : schema.attributes()) {
      if (attribute.isCoded()) {
        columns += attribute.columnNames().size();
      } else if (attribute.kind() != Schema.Kind.NUMBER && columns < schema.width()) {
        leading = columns;
      }
    }
    return leading;
  }

  public int size() {
    return values.length;
  }

  public int width() {
    return values[0].length;
  }

  /**
   * This table or its transpose: whichever has more of these attributes, by name or else by number.
   * The attributes' names may stand in the header, or in any column, be it of text or of numbers.
   */
  public NamedAtoms facing(List<String> wanted, int width) {
    if (wanted.isEmpty() || attributes.isEmpty()) {
      return width() != width && size() == width
          ? turned(Spellings.like(names, wanted), leading)
          : this;
    }
    List<Labels> candidates = new ArrayList<>(List.of(new Labels(attributes, Labels.IN_HEADER)));
    candidates.add(new Labels(names, leading));
    otherNames.forEach(other -> candidates.add(new Labels(unique(other), leading)));
    columnOfNames(wanted).ifPresent(candidates::add);
    // Other spellings are slow to try, so the search starts where most names match as they are.
    candidates.sort(Comparator.comparingLong(labels -> -shared(labels.texts(), wanted)));
    Labels best = new Labels(attributes, Labels.IN_HEADER);
    long most = 0;
    for (int t = 0; t < candidates.size() && most < wanted.size(); t++) {
      List<String> spelt = Spellings.like(candidates.get(t).texts(), wanted);
      if (shared(spelt, wanted) > most) {
        most = shared(spelt, wanted);
        best = new Labels(spelt, candidates.get(t).firstAtom());
      }
    }
    return best.firstAtom() == Labels.IN_HEADER
        ? new NamedAtoms(names, best.texts(), values)
        : turned(best.texts(), best.firstAtom());
  }

  /**
   * Texts that may be the attributes' names.
   *
   * @param firstAtom the column in which the atoms then start
   */
  private record Labels(List<String> texts, int firstAtom) {
    static final int IN_HEADER = -1;
  }

  /** The column of numbers that holds the most wanted names, such as wavelengths, if any does. */
  private Optional<Labels> columnOfNames(List<String> wanted) {
    Set<Double> numbers = new HashSet<>();
    wanted.forEach(name -> Spellings.number(name).ifPresent(n -> numbers.add(n.doubleValue())));
    double[] found =
        IntStream.range(0, numbers.isEmpty() ? 0 : width() - 1)
            .mapToDouble(c -> (double) column(c).filter(numbers::contains).distinct().count())
            .toArray();
    if (Vectors.sum(found) == 0) {
      return Optional.empty();
    }
    int best = Vectors.largest(found);
    List<String> texts = column(best).mapToObj(Double::toString).toList();
    return Optional.of(new Labels(unique(texts), Math.max(leading, best + 1)));
  }

  private DoubleStream column(int index) {
    return Arrays.stream(values).mapToDouble(row -> row[index]);
  }

  /** The columns from one on as atoms, whose attributes have these names. */
  private NamedAtoms turned(List<String> rowNames, int from) {
    double[][] turned = MatrixUtils.createRealMatrix(values).transpose().getData();
    return new NamedAtoms(
        (attributes.isEmpty() ? Naming.atoms(width()) : attributes).subList(from, width()),
        rowNames,
        Arrays.copyOfRange(turned, from, width()));
  }

  /** Whether no entry is negative, and most atoms sum to 1, or in percent to 100. */
  public boolean areDistributions() {
    long summing =
        Arrays.stream(values)
            .mapToDouble(Vectors::sum)
            .filter(sum -> Math.min(Math.abs(sum - 1), Math.abs(sum / 100 - 1)) < SUM_ROUNDING)
            .count();
    return 2 * summing > size() && Arrays.stream(values).allMatch(atom -> StatUtils.min(atom) >= 0);
  }

  public NamedAtoms transposed() {
    return turned(
        otherNames.stream()
            .filter(other -> other.stream().allMatch(MutationKinds::isJoined))
            .findFirst()
            .orElse(names),
        leading);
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
