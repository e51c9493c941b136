package cnsc.internal.cli;

import cnsc.Model;
import cnsc.Units;
import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import weka.core.Attribute;

/** A model's atoms as tables. */
final class AtomTables {
  private AtomTables() {}

  /**
   * A row for each atom: as --initial-atoms takes it, or under amounts and shares as --dictionary
   * does.
   */
  static void write(Model model, Destination table, Terminal terminal) throws IOException {
    boolean lengths = model.units() == Units.LENGTHS;
    // Weka's -initial-atoms takes numeric attributes alone, so its ARFF gets no column of names.
    int labels = lengths && table.ending().equals("arff") ? 0 : 1;
    List<String> names = model.atomNames();
    table.write(
        lengths ? model.columnNames() : model.attributeNames(),
        Collections.nCopies(labels, new Attribute("atom", true)),
        terminal,
        writer -> {
          for (int j = 0; j < model.size(); j++) {
            writer.write(
                lengths ? model.atomInDataUnits(j) : model.profile(j),
                Collections.nCopies(labels, names.get(j)),
                1);
          }
        });
  }

  /** A row for each of each atom's top attributes. */
  static void writeTop(Model model, int most, Destination table, Terminal terminal)
      throws IOException {

    List<String> atoms = model.atomNames();
    List<String> attributes =
        model.patches().isPresent() ? model.columnNames() : model.attributeNames();
    table.write(
        List.of(),
        List.of(
            new Attribute("atom", true),
            new Attribute("rank"),
            new Attribute("attribute", true),
            new Attribute("weight")),
        terminal,
        writer -> {
          for (int j = 0; j < model.size(); j++) {
            double[] profile = model.profile(j);
            int[] top = model.topAttributes(j, most);
            for (int t = 0; t < top.length; t++) {
              writer.write(
                  new double[0],
                  List.of(
                      atoms.get(j),
                      String.valueOf(t + 1),
                      attributes.get(top[t]),
                      String.valueOf((float) profile[top[t]])),
                  1);
            }
          }
        });
  }
}
