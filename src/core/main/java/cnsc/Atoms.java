package cnsc;

import cnsc.internal.linalg.Pairing;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Named atoms in the data's units: a known dictionary, or a model's. Immutable. */
public final class Atoms {
  /**
   * An atom of each of two dictionaries, by name, and their cosine. An attribute that only one has
   * counts as 0 in the other.
   */
  public record Match(String first, String second, double cosine) {}

  private final NamedAtoms table;

  /** Whether the atoms are known to be the table's rows, as a model's are. */
  private final boolean inRows;

  private Atoms(NamedAtoms table, boolean inRows) {
    this.table = table;
    this.inRows = inRows;
  }

  /**
   * Copies a table. The atoms may be its rows or its columns: whichever side has the names of the
   * data's attributes is taken for those.
   *
   * @param names one for each row, or none
   */
  public static Atoms of(List<String> names, Rows rows) {
    return fromHost(names.isEmpty() ? List.of() : List.of(names), rows);
  }

  /**
   * For CNSC's own hosts, and no part of the API. It takes all of a table's columns of text.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag.
  public static Atoms fromHost(List<List<String>> texts, Rows rows) {
    return new Atoms(NamedAtoms.of(texts, rows.table()), false);
  }

  /**
   * A model's {@link Model#profile profiles}. Those of patches have a patch's pixels for
   * attributes.
   */
  public static Atoms of(Model model) {
    List<String> attributes = model.fitted().dictionary().preparation().names();
    double[][] profiles =
        IntStream.range(0, model.size()).mapToObj(model::profile).toArray(double[][]::new);
    return new Atoms(new NamedAtoms(model.atomNames(), attributes, profiles), true);
  }

  /**
   * The one-to-one matches with the largest sum of cosines, from the closest down. Each atom of the
   * smaller dictionary has one.
   */
  public List<Match> match(Atoms other) {
    boolean named = !table.attributes().isEmpty() && !other.table.attributes().isEmpty();
    NamedAtoms first =
        named && !inRows && other.shared(table.transposed()) > other.shared(table)
            ? table.transposed()
            : table;
    NamedAtoms second = other.facing(first);
    if (other.shared(first) > 0 && !other.table.attributes().isEmpty()) {
      List<String> all =
          Stream.concat(first.attributes().stream(), second.attributes().stream())
              .distinct()
              .toList();
      return match(first.on(all), second.on(all));
    }
    if (named || first.width() != second.width()) {
      throw new Refusal("The two dictionaries have no attribute in common: check their names.");
    }
    return match(first, second);
  }

  private static List<Match> match(NamedAtoms first, NamedAtoms second) {
    boolean swap = first.size() > second.size();
    NamedAtoms fewer = swap ? second : first;
    NamedAtoms more = swap ? first : second;
    double[][] costs = new double[fewer.size()][more.size()];
    for (int j = 0; j < costs.length; j++) {
      double[] atom = fewer.values()[j];
      Arrays.setAll(costs[j], l -> -Vectors.cosine(atom, more.values()[l]));
    }
    int[] partners = Pairing.of(costs);
    List<Match> matches = new ArrayList<>();
    for (int l = 0; l < partners.length; l++) {
      int j = partners[l];
      if (j >= 0) {
        String name = first.names().get(swap ? l : j);
        matches.add(new Match(name, second.names().get(swap ? j : l), 0 - costs[j][l]));
      }
    }
    return matches.stream().sorted(Comparator.comparingDouble(Match::cosine).reversed()).toList();
  }

  private NamedAtoms facing(NamedAtoms other) {
    return inRows
        ? new NamedAtoms(
            table.names(), Spellings.like(table.attributes(), other.attributes()), table.values())
        : table.facing(other.attributes(), other.width());
  }

  NamedAtoms table() {
    return table;
  }

  private long shared(NamedAtoms other) {
    return NamedAtoms.shared(other.attributes(), facing(other).attributes());
  }
}
