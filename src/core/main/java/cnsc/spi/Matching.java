package cnsc.spi;

import cnsc.Absent;
import cnsc.Schema;
import cnsc.Schema.Attribute;
import cnsc.Schema.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Turns a host's rows into the columns of a schema. Safe to share between threads.
 *
 * <p>A host's row has one <em>cell</em> for each of its attributes: a number, or the index of a
 * label, or NaN for a gap. A date is its milliseconds since 1970 if it is coded. Otherwise it is
 * any number, as a text is. A sparse row omits cells that are 0.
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

  /** Where the columns start among a row's cells if they are a run of those, and otherwise −1. */
  private final int start;

  /** Takes each present number's column, or −1 if it is left out. */
  public Matching(int[] places, int width) {
    this(Schema.ofNumbers(width, List.of()), places, new int[0]);
  }

  private Matching(Schema schema, int[] places, int[] gaps) {
    this.schema = schema;
    this.places = places;
    this.gaps = gaps;
    int first = (int) Arrays.stream(places).takeWhile(place -> place < 0).count();
    boolean run =
        first + width() <= places.length
            && IntStream.range(0, width()).allMatch(c -> places[first + c] == c);
    start = run ? first : -1;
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
    return of(present, Schema.of(kept), ColumnSources.own(present), Absent.ERROR);
  }

  /**
   * Finds a model's attributes in later data: by name if both have names, in any order and in any
   * of their {@link Spellings}. Otherwise it takes the present numbers that are to be coded, by
   * position. A label that the model does not know is a gap. Numbers and labels that are to pass
   * through count as absent.
   */
  public static Matching of(Schema present, Schema wanted, Absent absent) {
    return of(present, wanted, ColumnSources.find(present, wanted, absent), absent);
  }

  private static Matching of(Schema present, Schema wanted, ColumnSources found, Absent absent) {
    List<String> names = found.names();
    int[] sources = found.attributes();
    int[] places = new int[present.attributes().size()];
    Arrays.fill(places, -1);
    Map<Integer, List<Integer>> others = new HashMap<>();
    for (int c = 0; c < sources.length; c++) {
      int a = sources[c];
      Kind kind = a < 0 ? null : present.attributes().get(a).kind();
      if ((kind == Kind.NUMBER
              || (kind == Kind.DATE && wanted.codesDate(names.isEmpty() ? "" : names.get(a))))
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
                  wantsLabels ? "nominal" : schema.codesDate(name) ? "a date" : "numeric"));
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
    if (start == 0 || (start > 0 && row.isDense())) {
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

  /** Drops the cells around the run of columns, without a copy of the row. */
  private void cut(Row row) {
    int count = row.count();
    if (row.isDense()) {
      int kept = Math.max(0, Math.min(count - start, width()));
      if (start > 0) {
        System.arraycopy(row.values(), start, row.values(), 0, kept);
      }
      row.startDense(kept);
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
