package cnsc.spi.guess;

import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Role;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.Row;
import cnsc.spi.Setting;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * The attributes of a table in memory that a fit codes.
 *
 * @param schema all attributes, in their final roles
 * @param guesses what is left out and why, as lines for the model's summary
 */
public record CodedAttributes(Schema schema, List<String> guesses) {
  /** So many rows show that a column of measurements repeats, which spares a pass over all. */
  private static final int SAMPLED_ROWS = 1000;

  /**
   * Takes from the coded attributes the ids, and the nominal attributes whose indicators are coded
   * already.
   *
   * @param cells the table's rows, as {@link cnsc.spi.Matching} takes them
   * @param askedFor tells the attributes, by index, that the user wants coded whatever they hold
   */
  public static CodedAttributes of(
      Schema offered, Table cells, IdRule rule, IntPredicate askedFor) {
    List<Attribute> attributes = new ArrayList<>(offered.attributes());
    Set<String> names =
        attributes.stream()
            .filter(Attribute::isCoded)
            .map(Attribute::name)
            .collect(Collectors.toSet());
    boolean named = offered.hasNames();
    Map<Integer, IdNumbers> numbers = new HashMap<>();
    Map<Integer, BitSet> labels = new HashMap<>();
    for (int a = 0; a < attributes.size(); a++) {
      Attribute attribute = attributes.get(a);
      if (!attribute.isCoded() || askedFor.test(a)) {
        continue;
      }
      String name = named ? attribute.name() : "attribute";
      if (!attribute.isNominal()
          && rule.suspects(name, a)
          && (IdRule.isIdName(name) || sample(cells, a).mayNumberRows())) {
        numbers.put(a, new IdNumbers());
      } else if (rule.judge(attribute.name(), attribute.labels().size(), cells.size())
          .isPresent()) {
        labels.put(a, new BitSet());
      }
    }
    count(cells, numbers, labels);

    List<String> guesses = new ArrayList<>();
    for (int a = 0; a < attributes.size(); a++) {
      Attribute attribute = attributes.get(a);
      Optional<String> ids = Optional.empty();
      if (numbers.containsKey(a)) {
        ids = rule.judge(named ? attribute.name() : "attribute" + (a + 1), a, numbers.get(a));
      } else if (labels.containsKey(a)) {
        ids = rule.judge(attribute.name(), labels.get(a).cardinality(), cells.size());
      }
      if (ids.isPresent()) {
        attributes.set(a, attribute.as(Role.ID));
        guesses.add(ids.get());
      } else if (attribute.isCoded() && Roles.isExpanded(attribute, names) && !askedFor.test(a)) {
        attributes.set(a, attribute.as(Role.PASSED));
        guesses.add(
            "'" + attribute.name() + "' is not coded, because the data already has its indicators");
      }
    }
    return new CodedAttributes(Schema.of(attributes), guesses);
  }

  /** The note for a classifier's table that has attributes of text, which it leaves out. */
  public static Optional<String> textNote(List<Attribute> attributes) {
    List<String> texts =
        attributes.stream()
            .filter(attribute -> attribute.kind() == Schema.Kind.TEXT)
            .map(attribute -> "'" + attribute.name() + "'")
            .toList();
    return texts.isEmpty()
        ? Optional.empty()
        : Optional.of("text is left out: " + String.join(", ", texts));
  }

  /** These attributes, unless all that could be coded are ids. */
  public CodedAttributes requireAny() {
    if (!guesses.isEmpty() && schema.attributes().stream().noneMatch(Attribute::isCoded)) {
      throw Refusal.format(
          "There is nothing to code: %s. Add other attributes, or set %s to none.",
          guesses.get(0), Setting.IDS);
    }
    return this;
  }

  private static IdNumbers sample(Table cells, int attribute) {
    IdNumbers numbers = new IdNumbers();
    Row row = new Row();
    for (int i = 0; i < cells.size(); i += cells.size() / SAMPLED_ROWS + 1) {
      cells.read(i, row);
      numbers.add(row.valueIn(attribute));
    }
    return numbers;
  }

  /** Reads the suspected attributes' values, in one pass. */
  private static void count(
      Table cells, Map<Integer, IdNumbers> numbers, Map<Integer, BitSet> labels) {
    Row row = new Row();
    for (int i = 0; i < cells.size() && numbers.size() + labels.size() > 0; i++) {
      cells.read(i, row);
      numbers.forEach((attribute, counts) -> counts.add(row.valueIn(attribute)));
      labels.forEach(
          (attribute, seen) -> {
            if (row.valueIn(attribute) >= 0) {
              seen.set((int) row.valueIn(attribute));
            }
          });
    }
  }
}
