package cnsc.internal.weka;

import cnsc.Atoms;
import cnsc.Model;
import cnsc.Rows;
import cnsc.Units;
import cnsc.internal.files.TableFiles;
import cnsc.internal.output.Outputs;
import cnsc.spi.Naming;
import cnsc.spi.guess.IdRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** Atoms as ARFF: a row for each atom, and a column for each coded attribute. */
public final class AtomFiles {
  private AtomFiles() {}

  /** Atoms to start from, one a row. */
  static Rows rows(Instances table) {
    return Selection.numeric(table, "first-last", false).rows(table);
  }

  /** Known atoms, in rows or in columns. */
  static Atoms dictionary(Instances table) {
    Selection measured =
        Training.of(
                table,
                Selection.numeric(table, "first-last", false).matching().schema(),
                IdRule.BY_NAME_OR_VALUES,
                attribute -> false)
            .selection();
    return Atoms.fromHost(texts(table, measured), measured.rows(table));
  }

  /** The names of a table's columns and rows, either of which may be those of attributes. */
  static List<String> names(Instances table) {
    Selection numbers = Selection.numeric(table, "first-last", false);
    return Stream.concat(
            numbers.names().stream(), texts(table, numbers).stream().flatMap(List::stream))
        .toList();
  }

  /** The columns that are not coded, as text. Those of numeric ids come last. */
  private static List<List<String>> texts(Instances table, Selection coded) {
    return Collections.list(table.enumerateAttributes()).stream()
        .filter(attribute -> !coded.codes(attribute.index()))
        .sorted(Comparator.comparing(Attribute::isNumeric))
        .map(attribute -> table.stream().map(row -> text(row, attribute)).toList())
        .toList();
  }

  private static String text(Instance row, Attribute attribute) {
    return attribute.isNumeric() ? row.toString(attribute) : row.stringValue(attribute);
  }

  /**
   * Writes a model's atoms in the data's units, as -initial-atoms and -dictionary take them. For
   * amounts and shares, a last column names each atom.
   */
  public static void write(Model model, Path file) throws IOException {
    boolean lengths = model.units() == Units.LENGTHS;
    List<String> names = lengths ? model.columnNames() : model.attributeNames();
    ArrayList<Attribute> attributes = new ArrayList<>();
    names.forEach(name -> attributes.add(new Attribute(name)));
    if (!lengths) {
      attributes.add(new Attribute(Naming.unique("atom", new HashSet<>(names)), model.atomNames()));
    }
    Instances atoms = new Instances("atoms", attributes, model.size());
    for (int j = 0; j < model.size(); j++) {
      atoms.add(
          new DenseInstance(
              1,
              lengths
                  ? model.initialAtom(j)
                  : DoubleStream.concat(Arrays.stream(model.profile(j)), DoubleStream.of(j))
                      .toArray()));
    }
    TableFiles.write(atoms, file, Outputs.ALL_DECIMALS);
  }
}
