package cnsc.internal.weka;

import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.host.Choices;
import cnsc.internal.host.Matching;
import cnsc.internal.host.Row;
import cnsc.internal.host.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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
  private final int[] attributes;
  private final int[] columnOfAttribute;
  private final int[] nominals;
  private final List<String> names = new ArrayList<>();
  private final List<String> readOnlyNames = Collections.unmodifiableList(names);
  private final boolean ascending;
  private final boolean consecutive;

  /** Where the columns go among a model's, if the data lacks some of those. */
  private @Nullable Matching matching;

  /** Takes the attributes in the given order. */
  public Selection(Instances header, int[] attributes) {
    this.attributes = attributes.clone();
    columnOfAttribute = new int[header.numAttributes()];
    Arrays.fill(columnOfAttribute, -1);
    int[] found = new int[attributes.length];
    int count = 0;
    boolean sorted = true;
    for (int t = 0; t < attributes.length; t++) {
      Attribute attribute = header.attribute(attributes[t]);
      columnOfAttribute[attributes[t]] = names.size();
      sorted &= t == 0 || attributes[t - 1] < attributes[t];
      if (attribute.isNominal()) {
        found[count++] = attributes[t];
        for (int label = 0; label < attribute.numValues(); label++) {
          names.add(attribute.name() + "=" + attribute.value(label));
        }
      } else {
        names.add(attribute.name());
      }
    }
    nominals = Arrays.copyOf(found, count);
    ascending = sorted && count == 0;
    consecutive =
        ascending && attributes[attributes.length - 1] - attributes[0] == attributes.length - 1;
  }

  /** The numeric attributes in one of Weka's ranges, but for the class. */
  public static Selection numeric(Instances header, String ranges, boolean invert) {
    int[] inRange = inRange(header, ranges, invert);
    int[] numeric = new int[inRange.length];
    int count = 0;
    for (int a : inRange) {
      if (header.attribute(a).type() == Attribute.NUMERIC) {
        numeric[count++] = a;
      }
    }
    if (count == 0) {
      throw nothingToCode(header, inRange);
    }
    return new Selection(header, Arrays.copyOf(numeric, count));
  }

  /** All numeric and nominal attributes, but for the class. */
  public static Selection numericAndNominal(Instances header) {
    int[] all = inRange(header, "first-last", false);
    int[] usable =
        Arrays.stream(all)
            .filter(
                a ->
                    header.attribute(a).type() == Attribute.NUMERIC
                        || header.attribute(a).isNominal())
            .toArray();
    if (usable.length == 0) {
      throw nothingToCode(header, all);
    }
    return new Selection(header, usable);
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
    List<String> wanted = model.attributeNames();
    List<String> present = wanted.stream().filter(name -> header.attribute(name) != null).toList();
    Matching places =
        Matching.of(
            present.isEmpty() ? List.of("") : present,
            present.size(),
            wanted,
            wanted.size(),
            present.isEmpty()
                ? Choices.Absent.ERROR
                : Choices.as(Choices.Absent.class, model.absent()));
    Selection selection =
        new Selection(header, present.stream().mapToInt(name -> find(header, name)).toArray());
    if (present.size() < wanted.size()) {
      selection.matching = places;
      selection.names.clear();
      selection.names.addAll(wanted);
    }
    return selection;
  }

  private static int find(Instances header, String name) {
    Attribute attribute = header.attribute(name);
    String problem;
    if (attribute.index() == header.classIndex()) {
      problem = "is the class here: unset the class";
    } else if (attribute.type() != Attribute.NUMERIC) {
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
    return readOnlyNames;
  }

  /** The attribute's first column, or −1 if it is not selected. */
  public int columnOf(int attribute) {
    int column = columnOfAttribute[attribute];
    return matching == null || column < 0 ? column : matching.placeOf(column);
  }

  /** These instances as rows. They are not copied. */
  public Rows rows(List<Instance> instances) {
    return Rows.fromHost(table(instances));
  }

  public Table table(List<Instance> instances) {
    return new InstancesTable(this, instances, 0, 0);
  }

  /** The same for a fit, after which so many bytes of output must find room. */
  Rows rows(List<Instance> instances, double outputBytes) {
    return Rows.fromHost(new InstancesTable(this, instances, 0, outputBytes));
  }

  /** One instance, whose messages give it the number of its place in a stream. */
  public Rows row(Instance instance, long rowsBefore) {
    return Rows.fromHost(new InstancesTable(this, List.of(instance), rowsBefore, 0));
  }

  /** An instance's selected values, with their zeros. */
  public double[] values(Instance instance) {
    return table(List.of(instance)).values(0);
  }

  void read(Instance instance, Row row) {
    readPresent(instance, row);
    if (matching != null) {
      matching.apply(row);
    }
  }

  private void readPresent(Instance instance, Row row) {
    if (instance instanceof SparseInstance) {
      readSparse(instance, row);
    } else if (consecutive) {
      System.arraycopy(
          StoredValues.of(instance),
          attributes[0],
          row.startDense(attributes.length),
          0,
          attributes.length);
    } else {
      double[] values = row.startDense(matching == null ? width() : attributes.length);
      for (int a : attributes) {
        values[columnOfAttribute[a]] = instance.value(a);
      }
      for (int a : nominals) {
        for (int label = 0; label < labels(a); label++) {
          values[columnOfAttribute[a] + label] = indicator(instance.value(a), label);
        }
      }
    }
  }

  private void readSparse(Instance instance, Row row) {
    row.startSparse();
    for (int t = 0; t < instance.numValues(); t++) {
      int a = instance.index(t);
      if (columnOfAttribute[a] >= 0
          && (nominals.length == 0 || Arrays.binarySearch(nominals, a) < 0)) {
        row.add(columnOfAttribute[a], instance.valueSparse(t));
      }
    }
    for (int a : nominals) {
      double value = instance.value(a);
      for (int label = 0; label < labels(a); label++) {
        if (indicator(value, label) != 0) {
          row.add(columnOfAttribute[a] + label, indicator(value, label));
        }
      }
    }
    if (!ascending) {
      row.sort();
    }
  }

  /** Nominal attributes are only ever selected in ascending order. */
  private int labels(int attribute) {
    int next = Arrays.binarySearch(attributes, attribute) + 1;
    return (next < attributes.length ? columnOfAttribute[attributes[next]] : width())
        - columnOfAttribute[attribute];
  }

  private static double indicator(double value, int label) {
    return Double.isNaN(value) ? value : value == label ? 1 : 0;
  }
}
