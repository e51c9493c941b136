package cnsc.internal.weka;

import cnsc.Atoms;
import cnsc.Model;
import cnsc.Rows;
import cnsc.Units;
import cnsc.internal.host.Naming;
import cnsc.internal.output.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.DoubleStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Atoms as ARFF: a row for each atom, and a column for each coded attribute. */
public final class AtomFiles {
  private AtomFiles() {}

  public static Rows read(Path file) throws IOException {
    Instances atoms = DataFiles.read(file);
    for (Attribute attribute : Collections.list(atoms.enumerateAttributes())) {
      if (attribute.type() != Attribute.NUMERIC) {
        throw new IOException(
            "The attribute '"
                + attribute.name()
                + "' of the atoms in '"
                + file
                + "' is not numeric: remove it.");
      }
    }
    return Selection.numeric(atoms, "first-last", false).rows(atoms);
  }

  /** Known atoms, in rows or in columns. The first attribute of text names the rows. */
  public static Atoms dictionary(Path file) throws IOException {
    Instances table = DataFiles.readTable(file);
    List<String> names =
        Collections.list(table.enumerateAttributes()).stream()
            .filter(attribute -> attribute.isNominal() || attribute.isString())
            .limit(1)
            .flatMap(attribute -> table.stream().map(row -> row.stringValue(attribute)))
            .toList();
    return Atoms.of(names, Selection.numeric(table, "first-last", false).rows(table));
  }

  /** As -initial-atoms takes them, or under amounts and shares as -dictionary does. */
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
                  ? model.atom(j)
                  : DoubleStream.concat(Arrays.stream(model.profile(j)), DoubleStream.of(j))
                      .toArray()));
    }
    DataFiles.write(atoms, file, Outputs.ALL_DECIMALS);
  }
}
