package cnsc.internal.cli.command;

import cnsc.Model;
import cnsc.Names;
import cnsc.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The names of columns of codes, which say what the codes measure. In the units that the model was
 * saved with they are the atoms' names, and in others they end in the unit, as atom1_share does.
 */
final class CodeNames {
  private CodeNames() {}

  /**
   * Names the columns of codes after their atoms, adding the unit if it is not the saved model's.
   */
  static List<String> of(List<String> atoms, Units units, Model saved) {
    String ending = units == saved.units() ? "" : "_" + units.toString().replaceFirst("s$", "");
    return atoms.stream().map(atom -> atom + ending).toList();
  }

  /** Every way in which encode may name a model's codes, the usual one first, with its units. */
  static Map<List<String>, Units> all(Model saved) {
    Map<List<String>, Units> spellings = new LinkedHashMap<>();
    for (Model named : List.of(saved, saved.with(Names.TOP))) {
      for (Units units : List.of(saved.units(), Units.LENGTHS, Units.AMOUNTS, Units.SHARES)) {
        spellings.putIfAbsent(of(named.atomNames(), units, saved), units);
      }
    }
    return spellings;
  }
}
