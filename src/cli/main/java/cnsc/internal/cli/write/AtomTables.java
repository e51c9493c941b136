package cnsc.internal.cli.write;

import cnsc.Model;
import cnsc.Units;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weka.core.Attribute;

/** A model's atoms as tables. */
public final class AtomTables {
  private AtomTables() {}

  /**
   * Writes a row for each atom: as --initial-atoms takes it, or under amounts and shares as
   * --dictionary does.
   */
  public static void write(Model model, TableOutput table) throws IOException {
    boolean lengths = model.units() == Units.LENGTHS;
    // Weka's -initial-atoms takes numeric attributes alone, so its ARFF gets no column of names.
    boolean named = !lengths || table.format() != TableFormat.ARFF;
    List<String> names = model.atomNames();
    IntFunction<double[]> atom = lengths ? model::initialAtom : model::profile;
    table.write(
        lengths ? model.columnNames() : model.attributeNames(),
        named ? TableOutput.texts("atom") : List.of(),
        IntStream.range(0, model.size())
            .mapToObj(
                j ->
                    named ? TableRow.of(atom.apply(j), names.get(j)) : TableRow.of(atom.apply(j))));
  }

  /** Writes a row for each of each atom's top attributes. */
  public static void writeTop(Model model, int most, TableOutput table) throws IOException {
    List<String> atoms = model.atomNames();
    List<String> attributes = profileNames(model);
    Stream.Builder<TableRow> rows = Stream.builder();
    for (int j = 0; j < model.size(); j++) {
      double[] profile = model.profile(j);
      int[] top = model.topAttributes(j, most);
      for (int t = 0; t < top.length; t++) {
        String rank = String.valueOf(t + 1);
        String weight = String.valueOf((float) profile[top[t]]);
        rows.add(TableRow.of(new double[0], atoms.get(j), rank, attributes.get(top[t]), weight));
      }
    }
    table.write(
        List.of(),
        List.of(
            new Attribute("atom", true),
            new Attribute("rank"),
            new Attribute("attribute", true),
            new Attribute("weight")),
        rows.build());
  }

  /** The names of a profile's values, which in a model of patches are a patch's pixels. */
  static List<String> profileNames(Model model) {
    return model.patches().isPresent() ? model.columnNames() : model.attributeNames();
  }
}
