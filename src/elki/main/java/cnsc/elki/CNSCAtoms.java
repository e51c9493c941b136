package cnsc.elki;

import cnsc.Model;
import elki.database.relation.Relation;
import elki.result.Metadata;
import elki.result.textwriter.TextWriteable;
import elki.result.textwriter.TextWriterStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The atoms of the filter or of the clustering, as one of ELKI's results. */
public final class CNSCAtoms implements TextWriteable {
  private final Model model;

  /** The result writer names the atoms' file after the prefix. */
  CNSCAtoms(String prefix, Model model) {
    this.model = model;
    Metadata.of(this).setLongName(prefix + "-atoms");
  }

  /**
   * The atoms in a result and below it: a clustering's own, those of a relation that the filter
   * made, or all that a database holds.
   */
  public static List<CNSCAtoms> in(Object result) {
    Set<CNSCAtoms> found = new LinkedHashSet<>();
    for (Object part :
        Metadata.hierarchyOf(result).iterDescendantsSelf().collect(new ArrayList<>())) {
      if (part instanceof CNSCAtoms atoms) {
        found.add(atoms);
      } else if (part instanceof Relation<?> relation
          && relation.getDataTypeInformation() instanceof FilteredType type) {
        found.add(type.atoms());
      }
    }
    return List.copyOf(found);
  }

  /** The model, which has the atoms' values, names and descriptions, and encodes other rows. */
  public Model model() {
    return model;
  }

  /**
   * Writes a comment that describes each atom, and then a line for each: its name, and its nonzero
   * entries as pairs of an attribute and a value, which TermFrequencyParser reads.
   */
  @Override
  public void writeToText(TextWriterStream out, String label) {
    List<String> names = model.atomNames();
    List<String> attributes = model.columnNames();
    for (int atom = 0; atom < model.size(); atom++) {
      out.commentPrintLn(names.get(atom) + ": " + model.describe(atom));
    }
    out.flush();
    for (int atom = 0; atom < model.size(); atom++) {
      out.inlinePrint(names.get(atom));
      double[] values = model.profile(atom);
      for (int a = 0; a < values.length; a++) {
        if (values[a] != 0) {
          out.inlinePrint(attributes.get(a));
          out.inlinePrint((float) values[a]);
        }
      }
      out.flush();
    }
  }
}
