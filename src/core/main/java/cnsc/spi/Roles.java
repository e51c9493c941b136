package cnsc.spi;

import cnsc.Nominal;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a fit learns from: a table without its ids, and without a last row of totals. Every host
 * decides this here.
 *
 * @param schema the table's attributes, in their final roles
 * @param notes what is left out, in words: first the totals, if any, and then the attributes
 */
public record Roles(Schema schema, boolean endsInTotals, List<String> notes) {
  public static final Setting<Nominal> NOMINAL = nominal(Nominal.CODE);

  /** A nominal attribute with at least this many labels for each row names its rows. */
  private static final double LABELS_PER_ROW = 0.8;

  /** Two labels in two rows are as likely a yes and a no. */
  private static final int FEWEST_ID_LABELS = 3;

  /** The option nominal, for a host with this default. */
  public static Setting<Nominal> nominal(Nominal byDefault) {
    return Setting.choice(
        "nominal",
        byDefault,
        "What to do with nominal attributes: code them, as an indicator for each label, or pass"
            + " them through.");
  }

  /**
   * Takes from the coded attributes the ids, and the nominal attributes whose indicators are there
   * already. If that would leave nothing to code, all stay.
   *
   * @param cells the table's rows, as {@link Matching} takes them
   * @param askedFor tells the attributes, by index, that the user wants coded whatever they hold
   */
  public static Roles assign(Schema offered, Table cells, IntPredicate askedFor) {
    int last = cells.size() - 1;
    Set<Integer> ids = ids(offered, cells, last);
    List<Attribute> measured = new ArrayList<>(offered.attributes());
    for (int a = 0; a < measured.size(); a++) {
      if (ids.contains(a) || measured.get(a).isNominal()) {
        measured.set(a, measured.get(a).as(Role.PASSED));
      }
    }
    boolean totals = Bookkeeping.endsInTotals(Matching.of(Schema.of(measured)).table(cells));
    List<String> notes = new ArrayList<>();
    if (totals) {
      notes.add(
          "Row " + cells.size() + " holds the totals of the others, so it is not learned from.");
    }
    ids = totals ? ids : ids(offered, cells, cells.size());

    Set<String> names =
        offered.attributes().stream().map(Attribute::name).collect(Collectors.toSet());
    List<Attribute> attributes = new ArrayList<>(offered.attributes());
    List<String> leftOut = new ArrayList<>();
    for (int a = 0; a < attributes.size(); a++) {
      Attribute attribute = attributes.get(a);
      boolean id = ids.contains(a);
      if (attribute.isCoded() && (id || isExpanded(attribute, names)) && !askedFor.test(a)) {
        attributes.set(a, attribute.as(id ? Role.ID : Role.PASSED));
        leftOut.add(
            (offered.hasNames()
                    ? "The attribute '" + attribute.name() + "'"
                    : "Attribute " + (a + 1))
                + " is not coded, as "
                + (id ? "it holds ids." : "its indicators are there already."));
      }
    }
    if (attributes.stream().noneMatch(Attribute::isCoded)) {
      return new Roles(offered, totals, notes);
    }
    notes.addAll(leftOut);
    return new Roles(Schema.of(attributes), totals, notes);
  }

  /** Whether a nominal attribute with so many distinct labels in so many rows holds ids. */
  public static boolean namesRows(long labels, long rows) {
    return labels >= Math.max(FEWEST_ID_LABELS, LABELS_PER_ROW * rows);
  }

  /** The coded attributes that hold ids in the first so many rows. */
  private static Set<Integer> ids(Schema schema, Table cells, int rows) {
    Set<Integer> ids = new HashSet<>();
    boolean named = schema.hasNames();
    for (int a = 0; a < schema.attributes().size(); a++) {
      Attribute attribute = schema.attributes().get(a);
      String name = named ? attribute.name() : "attribute";
      if (attribute.isCoded()
          && (attribute.isNominal()
              ? namesRows(attribute.labels().size(), rows)
                  && namesRows(Arrays.stream(values(cells, a, rows)).distinct().count(), rows)
              : (a == 0 || (named && Bookkeeping.isIdName(name)))
                  && numbersRows(name, cells, a, rows))) {
        ids.add(a);
      }
    }
    return ids;
  }

  /** The first rows rule out most columns, such as that of the word "key" in texts. */
  private static boolean numbersRows(String name, Table cells, int attribute, int rows) {
    return IntStream.of(Math.min(rows, Bookkeeping.FEWEST_COUNTED), rows)
        .allMatch(count -> Bookkeeping.isId(name, attribute == 0, values(cells, attribute, count)));
  }

  /** An attribute's cells in the first so many rows, without the gaps. */
  private static double[] values(Table cells, int attribute, int rows) {
    Row row = new Row();
    return IntStream.range(0, rows)
        .mapToDouble(
            i -> {
              cells.read(i, row);
              int t =
                  row.isDense()
                      ? attribute
                      : Arrays.binarySearch(row.columns(), 0, row.count(), attribute);
              return t < 0 ? 0 : row.value(t);
            })
        .filter(cell -> !Double.isNaN(cell))
        .toArray();
  }

  /** Whether another attribute has the name of one of this one's indicators. */
  public static boolean isExpanded(Attribute attribute, Set<String> names) {
    return attribute.isNominal() && attribute.columnNames().stream().anyMatch(names::contains);
  }
}
