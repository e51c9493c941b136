package cnsc.internal.fit;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Message;
import cnsc.spi.Refusal;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Turns the user's table of atoms, in the data's units, into unit vectors over the prepared
 * columns.
 */
final class InitialAtoms {
  private InitialAtoms() {}

  /** The column of a negative part, as a model's atoms may have, where this data has none. */
  private static final int DROPPED = -2;

  static float[][] read(
      Table table, Preparation preparation, Settings settings, Consumer<Message> warn) {
    if (table.size() > settings.get(Setting.ATOMS)) {
      throw Refusal.format(
          "There are %s initial atoms and %s is %s: raise it, or give fewer.",
          table.size(), Setting.ATOMS, settings.get(Setting.ATOMS));
    }
    int[] columns = columns(table, preparation);
    boolean drops = Arrays.stream(columns).anyMatch(column -> column == DROPPED);
    if (drops) {
      warn.accept(
          Message.of(
              "The initial atoms have columns for negative parts that this data lacks, which are"
                  + " left out."));
    }

    float[][] atoms = new float[table.size()][preparation.width()];
    double leastDivisor =
        IntStream.range(0, preparation.width())
            .mapToDouble(preparation::atomDivisor)
            .min()
            .orElse(1);
    Row row = new Row();
    for (int j = 0; j < atoms.length; j++) {
      table.read(j, row);
      double length = row.length();
      for (int t = 0; t < row.count(); t++) {
        double value = row.value(t);
        int column = columns[row.column(t)];
        if (!Double.isFinite(value) || (value < 0 && !settings.signedAtoms())) {
          throw Refusal.format(
              "The initial atoms have %s in %s: give finite values, and negative ones only with %s"
                  + " atoms.",
              value, table.describeCell(j, row.column(t)), Setting.SIGNED);
        }
        if (value != 0 && column == -1) {
          throw Refusal.format(
              "The initial atoms have a value in %s, which is not coded: remove that attribute from"
                  + " them.",
              table.describeCell(j, row.column(t)));
        }
        if (value != 0 && column >= 0) {
          atoms[j][column] =
              (float) (value / length * leastDivisor / preparation.atomDivisor(column));
        }
      }
      if (length == 0) {
        throw new IllegalArgumentException("Initial atom " + (j + 1) + " is all zero: remove it.");
      }
      if (drops || preparation.scale() == Scale.ATTRIBUTES) {
        Vectors.normaliseAtom(atoms[j]);
      }
    }
    return atoms;
  }

  /** The prepared column of each of the table's, or −1. Negative parts may be left out. */
  private static int[] columns(Table table, Preparation preparation) {
    if (table.names().isEmpty() || preparation.names().isEmpty()) {
      if (table.size() > 0
          && (table.width() < preparation.attributes()
              || table.width() > 2 * preparation.attributes())) {
        throw Refusal.format(
            "The initial atoms have %s values and the data has %s attributes: give one value for"
                + " each.",
            table.width(), preparation.attributes());
      }
      return IntStream.range(0, table.width())
          .map(
              c ->
                  c < preparation.attributes() || table.width() == preparation.width()
                      ? c
                      : DROPPED)
          .toArray();
    }
    Set<String> present = new HashSet<>(table.names());
    for (String name : preparation.names()) {
      if (!present.contains(name)) {
        throw Refusal.format(
            "The initial atoms lack the attribute '%s': add it, or leave it out of the data.",
            name);
      }
    }
    Map<String, Integer> byName = new HashMap<>();
    preparation.columnNames().forEach(name -> byName.put(name, byName.size()));
    return table.names().stream()
        .mapToInt(
            name ->
                byName.getOrDefault(
                    name,
                    name.startsWith("-") && byName.containsKey(name.substring(1)) ? DROPPED : -1))
        .toArray();
  }
}
