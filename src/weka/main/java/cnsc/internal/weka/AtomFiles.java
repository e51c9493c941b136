package cnsc.internal.weka;

import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.output.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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

  public static void write(Model model, Path file) throws IOException {
    ArrayList<Attribute> attributes = new ArrayList<>();
    model.columnNames().forEach(name -> attributes.add(new Attribute(name)));
    Instances atoms = new Instances("atoms", attributes, model.size());
    for (double[] atom : model.atoms()) {
      atoms.add(new DenseInstance(1, atom));
    }
    DataFiles.write(atoms, file, Outputs.ALL_DECIMALS);
  }
}
