package cnsc.spi;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a schema's columns come from in a host's table.
 *
 * @param attributes for each column, the index of a present attribute, or −1 if there is none
 * @param names the present attributes' names as the schema spells them; none if they are matched by
 *     position
 */
record ColumnSources(int[] attributes, List<String> names) {
  /** The sources of a table's own columns. */
  static ColumnSources own(Schema present) {
    return new ColumnSources(
        present.attributeOfColumns(), present.hasNames() ? names(present) : List.of());
  }

  /** The sources of a model's columns in later data. Throws if the data does not suit it. */
  static ColumnSources find(Schema present, Schema wanted, Absent absent) {
    if (!present.hasNames() || !wanted.hasNames()) {
      return new ColumnSources(byPosition(present, wanted), List.of());
    }
    List<String> names =
        Spellings.like(
            names(present),
            Stream.concat(names(wanted).stream(), wanted.columnNames().stream()).toList());
    for (int a = 0; a < names.size(); a++) {
      // A class that is named Class is not the word "class" of a model of texts.
      if (present.attributes().get(a).role() == Role.CLASS) {
        names.set(a, present.attributes().get(a).name());
      }
    }
    return new ColumnSources(byName(present, names, wanted, absent), names);
  }

  private static List<String> names(Schema schema) {
    return schema.attributes().stream().map(Attribute::name).toList();
  }

  private static int[] byPosition(Schema present, Schema wanted) {
    List<Attribute> attributes = present.attributes();
    int[] numbers =
        IntStream.range(0, attributes.size())
            .filter(a -> attributes.get(a).isCoded() && !attributes.get(a).isNominal())
            .toArray();
    if (numbers.length != wanted.width()) {
      throw Refusal.format(
          "The model takes %s attributes by position, and the data has %s: give one for each.",
          wanted.width(), numbers.length);
    }
    return numbers;
  }

  private static int[] byName(Schema present, List<String> names, Schema wanted, Absent absent) {
    Map<String, Integer> indices = new HashMap<>();
    for (int a = 0; a < names.size(); a++) {
      Attribute attribute = present.attributes().get(a);
      // Texts and dates always pass, and stay here so that a refusal can name their kind.
      if (attribute.role() != Role.PASSED
          || attribute.kind() == Kind.TEXT
          || attribute.kind() == Kind.DATE) {
        indices.putIfAbsent(names.get(a), a);
      }
    }
    int[] sources = new int[wanted.width()];
    Set<String> lacking = new LinkedHashSet<>();
    int column = 0;
    for (Attribute attribute : wanted.attributes()) {
      for (String name : attribute.isCoded() ? attribute.columnNames() : List.<String>of()) {
        int source = source(name, attribute, present, indices);
        if (source < 0) {
          lacking.add(attribute.name());
        } else if (present.attributes().get(source).role() == Role.CLASS) {
          throw Refusal.format(
              "The model codes the attribute '%s', which is the class here: unset the class, or fit"
                  + " a new model.",
              present.attributes().get(source).name());
        }
        sources[column++] = source;
      }
    }
    requireAllowed(lacking, Arrays.stream(sources).allMatch(source -> source < 0), absent);
    return sources;
  }

  /**
   * The present attribute that a column comes from, or −1. A filter such as NominalToBinary may
   * have made the indicators on either side, so a column named a=b is a number of that name, or
   * else the label b of a. Names and labels may hold = themselves.
   */
  private static int source(
      String column, Attribute owner, Schema present, Map<String, Integer> indices) {
    int found = indices.getOrDefault(column, -1);
    if (found >= 0 && present.attributes().get(found).kind() == Kind.NUMBER) {
      return found;
    }
    if (indices.containsKey(owner.name())) {
      return indices.getOrDefault(owner.name(), -1);
    }
    for (int at = column.indexOf('='); at >= 0; at = column.indexOf('=', at + 1)) {
      int prefix = indices.getOrDefault(column.substring(0, at), -1);
      found = prefix >= 0 && present.attributes().get(prefix).isNominal() ? prefix : found;
    }
    return found;
  }

  private static void requireAllowed(Collection<String> lacking, boolean lacksAll, Absent absent) {
    if (!lacking.isEmpty() && lacksAll) {
      throw Refusal.format(
          "The data has none of the model's attributes, such as '%s': check the file and its"
              + " header.",
          lacking.iterator().next());
    }
    if (!lacking.isEmpty() && absent == Absent.ERROR) {
      throw Refusal.format(
          "The data lacks %s of the model's attributes: add them, or set %s to missing or zero.",
          Naming.some(lacking), Setting.ABSENT);
    }
  }
}
