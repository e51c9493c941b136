package cnsc.spi;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import cnsc.Schema.Role;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a host's rows into the columns of a schema. Safe to share between threads.
 *
 * <p>A host's row has one <em>cell</em> for each of its attributes: a number, or the index of a
 * label, or NaN for a gap. A date or a text is any number. A sparse row omits cells that are 0.
 */
public final class Matching implements Serializable {
  private static final long serialVersionUID = 1;

  /** For hosts, which say so when they cannot match by name. */
  public static final String BY_POSITION =
      "Only one of the model and the data names its attributes, so they are matched by position:"
          + " check their order.";

  private final Schema schema;

  /** The column of each present attribute that is taken as a number, and −1 for the others. */
  private final int[] places;

  /** The present attributes that give indicators, by their index. */
  private final TreeMap<Integer, Indicators> nominals = new TreeMap<>();

  /** The present attributes that are not of the wanted kind, and so must have no value. */
  private final TreeMap<Integer, String> misfits = new TreeMap<>();

  /** The columns that are gaps in every row. */
  private final int[] gaps;

  /** Whether the columns are the first cells of a row, so that no cell has to move. */
  private final boolean inPlace;

  /** Takes each present number's column, or −1 if it is left out. */
  public Matching(int[] places, int width) {
    this(Schema.ofNumbers(width, List.of()), places, new int[0]);
  }

  private Matching(Schema schema, int[] places, int[] gaps) {
    this.schema = schema;
    this.places = places;
    this.gaps = gaps;
    inPlace = places.length >= width() && IntStream.range(0, width()).allMatch(c -> places[c] == c);
  }

  /**
   * Codes a table for a fit, by its attributes' roles. Labels are sorted, so that the model does
   * not depend on the order in which a file declares them. Those of ids and other attributes that
   * are not coded stay out of the model.
   */
  public static Matching of(Schema present) {
    List<Attribute> kept = new ArrayList<>(present.attributes());
    kept.replaceAll(
        attribute ->
            attribute.isNominal()
                ? new Attribute(
                    attribute.name(),
                    Kind.NOMINAL,
                    attribute.isCoded() ? attribute.labels().stream().sorted().toList() : List.of(),
                    attribute.role())
                : attribute);
    int[] sources = new int[present.width()];
    int column = 0;
    for (int a = 0; a < kept.size(); a++) {
      int end = column + (kept.get(a).isCoded() ? kept.get(a).columnNames().size() : 0);
      Arrays.fill(sources, column, end, a);
      column = end;
    }
    return of(present, Schema.of(kept), sources, Absent.ERROR);
  }

  /**
   * Finds a model's attributes in later data: by name if both have names, in any order and in any
   * of their {@link Spellings}. Otherwise it takes the present numbers that are to be coded, by
   * position. A label that the model does not know is a gap. Numbers and labels that are to pass
   * through count as absent.
   */
  public static Matching of(Schema present, Schema wanted, Absent absent) {
    int[] sources =
        present.hasNames() && wanted.hasNames()
            ? byName(present, wanted, absent)
            : byPosition(present, wanted);
    return of(present, wanted, sources, absent);
  }

  /** Takes the present attribute that each wanted column comes from, or −1. */
  private static Matching of(Schema present, Schema wanted, int[] sources, Absent absent) {
    List<String> names = spelt(present, wanted);
    int[] places = new int[present.attributes().size()];
    Arrays.fill(places, -1);
    Map<Integer, List<Integer>> others = new HashMap<>();
    for (int c = 0; c < sources.length; c++) {
      int a = sources[c];
      if (a >= 0
          && present.attributes().get(a).kind() == Kind.NUMBER
          && (names.isEmpty() || names.get(a).equals(wanted.columnNames().get(c)))) {
        places[a] = c;
      } else if (a >= 0) {
        others.computeIfAbsent(a, any -> new ArrayList<>()).add(c);
      }
    }
    int[] lacking = IntStream.range(0, sources.length).filter(c -> sources[c] < 0).toArray();
    Matching matching =
        new Matching(wanted, places, absent == Absent.MISSING ? lacking : new int[0]);
    others.forEach(
        (a, columns) -> matching.add(a, present.attributes().get(a), names.get(a), columns));
    return matching;
  }

  private void add(int index, Attribute attribute, String name, List<Integer> columns) {
    List<String> names = columns.stream().map(schema.columnNames()::get).toList();
    boolean wantsLabels = !names.contains(name);
    Indicators indicators =
        new Indicators(
            attribute,
            wantsLabels
                ? names.stream().map(column -> column.substring(name.length() + 1)).toList()
                : List.of(),
            columns.stream().mapToInt(column -> column).toArray(),
            columns.size() == 1 && !schema.isIndicator(columns.get(0)));
    nominals.put(index, indicators);
    if (!wantsLabels || (!attribute.isNominal() && indicators.isEmpty())) {
      misfits.put(
          index,
          "The model codes the attribute '%s', which is %s here: make it %s, or fit a new model."
              .formatted(
                  attribute.name(),
                  attribute.kind() == Kind.DATE ? "a date" : Choices.word(attribute.kind()),
                  wantsLabels ? "nominal" : "numeric"));
    }
  }

  /** The present attributes' names as the wanted schema spells them; none unless both have any. */
  private static List<String> spelt(Schema present, Schema wanted) {
    if (!present.hasNames() || !wanted.hasNames()) {
      return List.of();
    }
    return Spellings.like(
        present.attributes().stream().map(Attribute::name).toList(),
        Stream.concat(
                wanted.attributes().stream().map(Attribute::name), wanted.columnNames().stream())
            .toList());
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

  private static int[] byName(Schema present, Schema wanted, Absent absent) {
    List<String> names = spelt(present, wanted);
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

  /** The schema whose columns the rows get. */
  public Schema schema() {
    return schema;
  }

  public int width() {
    return schema.width();
  }

  /** The column of a present attribute that is taken as a number, or −1. */
  public int placeOf(int attribute) {
    return attribute < places.length ? places[attribute] : -1;
  }

  /** The columns that are present as numbers. */
  public IntStream numberColumns() {
    return Arrays.stream(places).filter(place -> place >= 0);
  }

  /** Whether any column comes from a present attribute. */
  public boolean uses(int attribute) {
    return placeOf(attribute) >= 0 || nominals.containsKey(attribute);
  }

  /**
   * The inverse of {@link #apply}, for an attribute that is used: its number in a rebuilt row or a
   * mean, or the index of its most likely label.
   */
  public double cellOf(int attribute, double[] columns) {
    Indicators nominal = nominals.get(attribute);
    return nominal == null ? columns[places[attribute]] : nominal.likeliest(columns);
  }

  /** Turns a row of cells into the schema's columns, in place. */
  public void apply(Row row) {
    if (inPlace) {
      cut(row);
      return;
    }
    double[] cells = Arrays.copyOf(row.values(), row.count());
    int[] listed = row.isDense() ? null : Arrays.copyOf(row.columns(), row.count());
    if (listed == null) {
      Arrays.fill(row.startDense(width()), 0, width(), 0);
    } else {
      row.startSparse();
    }
    for (int t = 0; t < cells.length; t++) {
      int place = placeOf(listed == null ? t : listed[t]);
      if (place >= 0) {
        row.append(place, cells[t]);
      }
    }
    nominals.forEach(
        (attribute, indicators) -> {
          int t = listed == null ? attribute : Arrays.binarySearch(listed, attribute);
          double cell = t < 0 ? 0 : cells[t];
          if (!Double.isNaN(cell) && misfits.containsKey(attribute)) {
            throw new Refusal(misfits.getOrDefault(attribute, ""));
          }
          indicators.append(cell, row);
        });
    for (int gap : gaps) {
      row.append(gap, Double.NaN);
    }
    if (listed != null) {
      row.sort();
    }
  }

  /** Drops the cells behind the columns. */
  private void cut(Row row) {
    int count = row.count();
    if (row.isDense()) {
      row.startDense(Math.min(count, width()));
      return;
    }
    while (count > 0 && row.column(count - 1) >= width()) {
      count--;
    }
    row.startSparse(count);
  }

  /** Views a table of cells as one of the schema's columns. */
  public Table table(Table cells) {
    return new TableView(cells) {
      @Override
      public int width() {
        return schema.width();
      }

      @Override
      public List<String> names() {
        return schema.columnNames();
      }

      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public boolean isIndicator(int column) {
        return schema.isIndicator(column);
      }

      @Override
      public double outputBytes() {
        return cells.outputBytes();
      }

      @Override
      public void read(int index, Row row) {
        super.read(index, row);
        apply(row);
      }
    };
  }
}
