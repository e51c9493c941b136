package cnsc.internal.fit;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import cnsc.internal.options.Settings;
import cnsc.internal.prepare.NamedAtoms;
import cnsc.internal.report.Note;
import cnsc.spi.Naming;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.Spellings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How the names of a table's attributes meet those of a known dictionary.
 *
 * @param atoms with the table's spelling of the attributes
 * @param unknown the table's numbers that the dictionary lacks, whether they are coded or passed
 * @param lacking the dictionary's attributes that the table does not code
 */
record SharedAttributes(
    Schema table, NamedAtoms atoms, List<String> unknown, List<String> lacking) {
  /** Takes a table and a dictionary that both have names. */
  static SharedAttributes of(Schema table, NamedAtoms given) {
    NamedAtoms atoms = given.facing(table.columnNames(), table.width());
    List<String> numbers =
        table.attributes().stream()
            .filter(
                own -> own.kind() == Kind.NUMBER && (own.isCoded() || own.role() == Role.PASSED))
            .map(Attribute::name)
            .toList();
    return new SharedAttributes(
        table,
        atoms,
        without(numbers, Spellings.like(atoms.attributes(), numbers)),
        without(atoms.attributes(), table.columnNames()));
  }

  /**
   * The table's schema for the fit: unknown attributes pass through, and lacking ones are appended
   * if they are zeros. Fewer shared attributes than atoms suggest wrong names, so such a table
   * stays as it is, for {@link #aligned} to refuse.
   */
  Schema coded(Settings settings) {
    int shared = table.width() - strangers().size();
    if (shared < Math.min(table.width(), Math.min(atoms.size(), atoms.width()))
        || !doubles().isEmpty()) {
      return table;
    }
    Set<String> passed = new HashSet<>(unknown);
    List<Attribute> attributes = new ArrayList<>(table.attributes());
    attributes.replaceAll(own -> passed.contains(own.name()) ? own.as(Role.PASSED) : own);
    if (settings.get(Setting.ABSENT) == Absent.ZERO) {
      without(lacking, attributes.stream().map(Attribute::name).toList())
          .forEach(name -> attributes.add(Attribute.number(name)));
    }
    return attributes.equals(table.attributes()) ? table : Schema.of(attributes);
  }

  /** The table's columns that the dictionary lacks. */
  private List<String> strangers() {
    return without(table.columnNames(), atoms.attributes());
  }

  /** The strangers that spell an attribute which another column has, such as its other strand. */
  private List<String> doubles() {
    return without(strangers(), Spellings.like(strangers(), atoms.attributes()));
  }

  /**
   * The atoms on the table's columns. Where the table merely lacks attributes, those may be zeros
   * or unmeasured, so the user must say. Where each side has its own, the two were measured apart;
   * but distributions list all kinds that there are, so the question then stays.
   */
  NamedAtoms aligned(Settings settings) {
    if (!strangers().isEmpty()) {
      throw doubles().isEmpty()
          ? Refusal.format(
              "The atoms of %s lack %s of the data's attributes: check the names, or leave those"
                  + " out.",
              Setting.DICTIONARY, Naming.some(strangers()))
          : Refusal.format(
              "The data has a second spelling for %s of the dictionary's attributes: add up the two"
                  + " columns, or leave one out.",
              Naming.some(doubles()));
    }
    if (lacking.stream()
        .anyMatch(
            name -> name.startsWith("-") && table.columnNames().contains(name.substring(1)))) {
      throw Refusal.format(
          "The atoms of %s have columns such as -name, and so are not in the data's units: export"
              + " them from a fit with %s amounts.",
          Setting.DICTIONARY, Setting.UNITS);
    }
    boolean areUnmeasured =
        settings.has(Setting.ABSENT)
            ? settings.get(Setting.ABSENT) == Absent.MISSING
            : !unknown.isEmpty() && !atoms.areDistributions();
    if (!lacking.isEmpty() && !areUnmeasured) {
      throw Refusal.format(
          "The data lacks %s of the dictionary's attributes: add them, or set %s to zero if they"
              + " are 0, or to missing if they were not measured.",
          Naming.some(lacking), Setting.ABSENT);
    }
    return atoms.on(table.columnNames());
  }

  /** A note on the attributes that take no part in the fit, if there are any. */
  List<Note> notes() {
    List<String> left = new ArrayList<>();
    if (!unknown.isEmpty()) {
      left.add(Naming.some(unknown) + " only in the data");
    }
    if (!lacking.isEmpty()) {
      left.add(Naming.some(lacking) + " only in the dictionary");
    }
    return left.isEmpty()
        ? List.of()
        : List.of(Note.Topic.SHARED.of(table.width(), String.join(", and ", left)));
  }

  private static List<String> without(List<String> names, List<String> others) {
    return names.stream().filter(Predicate.not(new HashSet<>(others)::contains)).toList();
  }
}
