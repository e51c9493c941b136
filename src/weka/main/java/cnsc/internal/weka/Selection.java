package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Model;
import cnsc.Rows;
import cnsc.spi.Matching;
import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Range;
import weka.core.SparseInstance;

/**
 * Which attributes of a header become which columns of a table. A numeric attribute gives one
 * column, and a nominal one gives an indicator for each of its labels.
 */
public final class Selection {
  private final List<String> names;

  /** For each column, its attribute, or −1 if the header lacks it. */
  private final int[] attributeOfColumn;

  /** For each attribute, its column, or −1 if it is nominal or not selected. */
  private final int[] numericColumnOf;

  private final Map<Integer, Indicators> nominals = new TreeMap<>();
  private final int[] numericColumns;

  /** The columns that are missing in every row. */
  private final int[] gaps;

  /** Whether the columns are a run of numeric attributes, which one copy reads. */
  private final boolean consecutive;

  private Selection(Instances header, List<String> names, int[] attributes, Absent absent) {
    this.names = List.copyOf(names);
    attributeOfColumn = attributes;
    numericColumnOf = new int[header.numAttributes()];
    Arrays.fill(numericColumnOf, -1);
    IntStream.Builder numeric = IntStream.builder();
    IntStream.Builder lacking = IntStream.builder();
    Map<Integer, IntStream.Builder> labels = new HashMap<>();
    boolean inRun = true;
    for (int column = 0; column < attributes.length; column++) {
      int a = attributes[column];
      if (a < 0) {
        lacking.add(column);
      } else if (header.attribute(a).isNominal()) {
        labels.computeIfAbsent(a, any -> IntStream.builder()).add(column);
      } else {
        numericColumnOf[a] = column;
        numeric.add(column);
      }
      inRun &= a == attributes[0] + column;
    }
    for (Map.Entry<Integer, IntStream.Builder> own : labels.entrySet()) {
      int[] columns = own.getValue().build().toArray();
      nominals.put(own.getKey(), new Indicators(header.attribute(own.getKey()), columns, names));
    }
    numericColumns = numeric.build().toArray();
    gaps = absent == Absent.MISSING ? lacking.build().toArray() : new int[0];
    consecutive = inRun && numericColumns.length == attributes.length;
  }

  /** Takes the attributes in the given order, and the labels of each in alphabetical order. */
  public static Selection of(Instances header, int[] attributes) {
    List<String> names = new ArrayList<>();
    IntStream.Builder owners = IntStream.builder();
    for (int a : attributes) {
      Attribute attribute = header.attribute(a);
      if (attribute.isNominal()) {
        for (String name : Indicators.names(attribute).stream().sorted().toList()) {
          names.add(name);
          owners.add(a);
        }
      } else {
        names.add(attribute.name());
        owners.add(a);
      }
    }
    return new Selection(header, names, owners.build().toArray(), Absent.ERROR);
  }

  /** The names of an attribute's columns, with labels in their declared order. */
  static List<String> columnNames(Attribute attribute) {
    return attribute.isNominal() ? Indicators.names(attribute) : List.of(attribute.name());
  }

  /** The numeric attributes in one of Weka's ranges, but for the class. */
  public static Selection numeric(Instances header, String ranges, boolean invert) {
    return of(header, codable(header, inRange(header, ranges, invert), Attribute::isNumeric));
  }

  /** All numeric and nominal attributes, but for the class. */
  public static Selection numericAndNominal(Instances header) {
    return of(header, codable(header, inRange(header, "first-last", false), attribute -> true));
  }

  /** Returns the given attributes that are wanted and are numeric or nominal. Throws if none is. */
  static int[] codable(Instances header, int[] attributes, Predicate<Attribute> wanted) {
    int[] codable =
        Arrays.stream(attributes)
            .mapToObj(header::attribute)
            .filter(attribute -> attribute.type() == Attribute.NUMERIC || attribute.isNominal())
            .filter(wanted)
            .mapToInt(Attribute::index)
            .toArray();
    if (codable.length == 0) {
      throw nothingToCode(header, attributes);
    }
    return codable;
  }

  /** The error for attributes among which none can be coded. It names the filter to put first. */
  public static IllegalArgumentException nothingToCode(Instances header, int[] attributes) {
    String remedy = "check the range (-R) and the class";
    for (int a : attributes) {
      Attribute attribute = header.attribute(a);
      if (attribute.isString()) {
        remedy = "put StringToWordVector first, to count the words of '" + attribute.name() + "'";
        break;
      }
      remedy =
          attribute.isNominal()
              ? "put NominalToBinary -A first, as '" + attribute.name() + "' is nominal"
              : attribute.isDate()
                  ? "put DateToNumeric first, as '" + attribute.name() + "' is a date"
                  : remedy;
    }
    return new IllegalArgumentException("There is no numeric attribute to code: " + remedy + ".");
  }

  /** The attributes that a model codes: by name, or by position if the model has no names. */
  public static Selection matching(Instances header, Model model, String ranges, boolean invert) {
    if (!model.hasNames()) {
      Selection numeric = numeric(header, ranges, invert);
      if (numeric.width() != model.attributes()) {
        throw new IllegalArgumentException(
            "The model codes "
                + model.attributes()
                + " unnamed attributes and the data has "
                + numeric.width()
                + " to code: choose as many with the range (-R).");
      }
      return numeric;
    }
    return named(header, model.attributeNames(), model.absent());
  }

  /**
   * Selects the columns with the given names, in whatever order the header has attributes and
   * labels.
   */
  static Selection named(Instances header, List<String> names, Absent absent) {
    int[] attributes = new int[names.size()];
    List<String> lacking = new ArrayList<>();
    for (int column = 0; column < attributes.length; column++) {
      attributes[column] = find(header, names.get(column));
      if (attributes[column] < 0) {
        lacking.add(names.get(column));
      }
    }
    Matching.requireAllowed(lacking, names.size(), absent);
    return new Selection(header, names, attributes, absent);
  }

  /** The attribute that a column comes from, or null. Names and labels may hold = themselves. */
  private static @Nullable Attribute source(Instances header, String column) {
    Attribute found = header.attribute(column);
    if (found != null && found.type() == Attribute.NUMERIC) {
      return found;
    }
    for (int at = column.indexOf('='); at >= 0; at = column.indexOf('=', at + 1)) {
      Attribute nominal = header.attribute(column.substring(0, at));
      if (nominal != null && nominal.isNominal()) {
        if (nominal.indexOfValue(column.substring(at + 1)) >= 0) {
          return nominal;
        }
        found = nominal;
      }
    }
    return found;
  }

  private static int find(Instances header, String column) {
    Attribute attribute = source(header, column);
    if (attribute == null) {
      return -1;
    }
    String name = attribute.name();
    String problem;
    if (attribute.index() == header.classIndex()) {
      problem = "is the class here: unset the class";
    } else if (name.equals(column) && attribute.type() != Attribute.NUMERIC) {
      problem = "is " + Attribute.typeToString(attribute) + " here: make it numeric";
    } else {
      return attribute.index();
    }
    throw new IllegalArgumentException(
        "The model codes the attribute '" + name + "', which " + problem + ", or fit a new model.");
  }

  /** The attributes in one of Weka's ranges, ascending and without the class. */
  public static int[] inRange(Instances header, String ranges, boolean invert) {
    Range range = new Range();
    try {
      range.setRanges(ranges);
      range.setInvert(invert);
      range.setUpper(header.numAttributes() - 1);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The range (-R) '"
              + ranges
              + "' does not suit "
              + header.numAttributes()
              + " attributes: write it like first-3,5,8-last.",
          e);
    }
    int[] chosen = new int[header.numAttributes()];
    int count = 0;
    for (int a = 0; a < chosen.length; a++) {
      if (a != header.classIndex() && range.isInRange(a)) {
        chosen[count++] = a;
      }
    }
    return Arrays.copyOf(chosen, count);
  }

  public int width() {
    return names.size();
  }

  /** The columns' names. */
  public List<String> names() {
    return names;
  }

  /** Whether an attribute has any column. */
  public boolean codes(int attribute) {
    return numericColumnOf[attribute] >= 0
        || (!nominals.isEmpty() && nominals.containsKey(attribute));
  }

  boolean isIndicator(int column) {
    return nominals.containsKey(attributeOfColumn[column]);
  }

  /** A coded attribute's value in a rebuilt row: its number, or its most likely label. */
  double valueOf(int attribute, double[] rebuilt) {
    Indicators nominal = nominals.get(attribute);
    return nominal == null ? rebuilt[numericColumnOf[attribute]] : nominal.likeliestLabel(rebuilt);
  }

  /** Views the selected columns of some instances as rows, without copying them. */
  public Rows rows(List<Instance> instances) {
    return Rows.fromHost(table(instances));
  }

  public Table table(List<Instance> instances) {
    return new InstancesTable(this, instances, 0, 0);
  }

  /**
   * Views instances as the rows of a fit, which must leave {@code outputBytes} of the heap free.
   */
  Rows rows(List<Instance> instances, double outputBytes) {
    return Rows.fromHost(new InstancesTable(this, instances, 0, outputBytes));
  }

  /**
   * Views one instance as a row. Error messages number it as following {@code rowsBefore} others.
   */
  public Rows row(Instance instance, long rowsBefore) {
    return Rows.fromHost(new InstancesTable(this, List.of(instance), rowsBefore, 0));
  }

  /** An instance's selected values, with their zeros. */
  public double[] values(Instance instance) {
    return table(List.of(instance)).values(0);
  }

  void read(Instance instance, Row row) {
    if (instance instanceof SparseInstance) {
      readSparseNumbers(instance, row);
    } else {
      readDenseNumbers(instance, row);
    }
    for (Indicators nominal : nominals.values()) {
      nominal.append(instance, row);
    }
    for (int gap : gaps) {
      row.append(gap, Double.NaN);
    }
    if (!row.isDense() && !consecutive) {
      row.sort();
    }
  }

  private void readDenseNumbers(Instance instance, Row row) {
    double[] values = row.startDense(width());
    if (consecutive) {
      System.arraycopy(StoredValues.of(instance), attributeOfColumn[0], values, 0, width());
      return;
    }
    Arrays.fill(values, 0, width(), 0);
    for (int column : numericColumns) {
      values[column] = instance.value(attributeOfColumn[column]);
    }
  }

  private void readSparseNumbers(Instance instance, Row row) {
    double[] stored = StoredValues.of(instance);
    row.startSparse(stored.length);
    int[] columns = row.columns();
    double[] values = row.values();
    int count = 0;
    for (int t = 0; t < stored.length; t++) {
      columns[count] = numericColumnOf[instance.index(t)];
      values[count] = stored[t];
      count += columns[count] < 0 ? 0 : 1;
    }
    row.startSparse(count);
  }
}
