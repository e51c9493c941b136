package cnsc;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The attributes of a table: their names, kinds and roles, and in a model their usual values.
 * Immutable.
 *
 * <p>A fit sees numeric <em>columns</em>. A coded number gives one column. A coded nominal
 * attribute gives an indicator for each label, which is named {@code attribute=label} and is 1 or
 * 0.
 */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1;

  /** What an attribute holds. Text cannot be coded, and a date is coded as its milliseconds. */
  public enum Kind {
    NUMBER,
    NOMINAL,
    DATE,
    TEXT
  }

  /** What a fit does with an attribute. It learns from the coded ones alone. */
  public enum Role {
    CODED,
    /** The attribute names the rows. */
    ID,
    CLASS,
    /** The attribute goes to the output as it is. */
    PASSED
  }

  /**
   * One attribute.
   *
   * @param name empty in a table without names
   * @param labels those of a nominal attribute; a model keeps them only if it codes the attribute
   */
  public record Attribute(String name, Kind kind, List<String> labels, Role role)
      implements Serializable {
    /** Throws if a text is to be coded, or if a label is repeated. */
    public Attribute {
      labels = List.copyOf(labels);
      if (role == Role.CODED && kind == Kind.TEXT) {
        throw new IllegalArgumentException(
            "The attribute '" + name + "' cannot be coded: make it a number or nominal.");
      }
      if (labels.size() > 1 && Set.copyOf(labels).size() < labels.size()) {
        throw new IllegalArgumentException(
            "The attribute '" + name + "' has a label twice: list each label once.");
      }
    }

    /** A numeric attribute, which is coded. */
    public static Attribute number(String name) {
      return new Attribute(name, Kind.NUMBER, List.of(), Role.CODED);
    }

    /** A nominal attribute, which is coded. */
    public static Attribute nominal(String name, List<String> labels) {
      return new Attribute(name, Kind.NOMINAL, labels, Role.CODED);
    }

    /** An attribute of dates, as milliseconds since 1970, which passes through. */
    public static Attribute date(String name) {
      return new Attribute(name, Kind.DATE, List.of(), Role.PASSED);
    }

    /** An attribute of free text, which passes through. */
    public static Attribute text(String name) {
      return new Attribute(name, Kind.TEXT, List.of(), Role.PASSED);
    }

    /** This attribute in another role. */
    public Attribute as(Role other) {
      return new Attribute(name, kind, labels, other);
    }

    public boolean isCoded() {
      return role == Role.CODED;
    }

    public boolean isNominal() {
      return kind == Kind.NOMINAL;
    }

    /** The names of the columns that this attribute gives where it is coded. */
    public List<String> columnNames() {
      return isNominal()
          ? labels.stream().map(label -> name + "=" + label).toList()
          : List.of(name);
    }
  }

  /**
   * What one column held in the training rows, under their weights and without its gaps. An
   * indicator's mean is the share of its label. A column of gaps alone has NaN but for its gaps.
   *
   * @param deviation the standard deviation
   * @param gaps the share of the rows that had no value
   */
  public record Usual(double mean, double deviation, double least, double most, double gaps)
      implements Serializable {}

  @SuppressWarnings("serial") // The JDK's immutable lists are serialisable.
  private final List<Attribute> attributes;

  @SuppressWarnings("serial")
  private final List<Usual> usual;

  @SuppressWarnings("serial")
  private final List<String> columnNames;

  private final BitSet indicators = new BitSet();
  private final int width;
  private final int measuredRows;

  private Schema(List<Attribute> attributes, List<Usual> usual, int measuredRows) {
    this.measuredRows = measuredRows;
    this.attributes = attributes;
    this.usual = usual;
    int columns = 0;
    for (Attribute attribute : attributes) {
      if (attribute.isCoded() && attribute.isNominal()) {
        indicators.set(columns, columns + attribute.labels().size());
        columns += attribute.labels().size();
      } else if (attribute.isCoded()) {
        columns++;
      }
    }
    width = columns;
    columnNames =
        hasNames()
            ? attributes.stream()
                .filter(Attribute::isCoded)
                .flatMap(attribute -> attribute.columnNames().stream())
                .toList()
            : List.of();
  }

  /** The schema of a table with these attributes, in their order. */
  public static Schema of(List<Attribute> attributes) {
    return new Schema(List.copyOf(attributes), List.of(), 0);
  }

  /** The schema of so many coded numbers, with these names or with none. */
  public static Schema ofNumbers(int count, List<String> names) {
    return new Schema(
        names.isEmpty()
            ? Collections.nCopies(count, Attribute.number(""))
            : names.stream().map(Attribute::number).toList(),
        List.of(),
        0);
  }

  /** This schema with the usual values that so many rows gave its columns, or with none. */
  public Schema with(List<Usual> columns, int rows) {
    if (!columns.isEmpty() && columns.size() != width) {
      throw new IllegalArgumentException(
          "There are usual values of " + columns.size() + " columns, and " + width + " columns.");
    }
    return new Schema(attributes, List.copyOf(columns), rows);
  }

  /** All attributes, coded or not, in the table's order. */
  public List<Attribute> attributes() {
    return attributes;
  }

  /** The number of attributes that are coded. A nominal one counts once. */
  public int codedAttributes() {
    return (int) attributes.stream().filter(Attribute::isCoded).count();
  }

  /** Whether the attributes have names. Without names, they are matched by position. */
  public boolean hasNames() {
    return attributes.stream().anyMatch(attribute -> !attribute.name().isEmpty());
  }

  /** The number of columns. */
  public int width() {
    return width;
  }

  /** The columns' names, or none if the attributes have none. */
  public List<String> columnNames() {
    return columnNames;
  }

  /** Whether the attribute of this name is a date that is coded. */
  public boolean codesDate(String name) {
    return attributes.contains(Attribute.date(name).as(Role.CODED));
  }

  /** For each column, the place of its attribute among {@link #attributes}. */
  public int[] attributeOfColumns() {
    return IntStream.range(0, attributes.size())
        .filter(a -> attributes.get(a).isCoded())
        .flatMap(a -> attributes.get(a).columnNames().stream().mapToInt(name -> a))
        .toArray();
  }

  /** Whether a column, counted from 0, marks one label of a nominal attribute. */
  public boolean isIndicator(int column) {
    return indicators.get(column);
  }

  /**
   * Each column's usual values. Only the schema of a model or a classifier has them, and not if an
   * earlier release saved that.
   */
  public List<Usual> usual() {
    return usual;
  }

  /** The number of rows on which the usual values were measured, or 0 if that is not known. */
  public int measuredRows() {
    return measuredRows;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Schema schema
        && attributes.equals(schema.attributes)
        && usual.equals(schema.usual)
        && measuredRows == schema.measuredRows;
  }

  @Override
  public int hashCode() {
    return attributes.hashCode();
  }

  @Override
  public String toString() {
    return attributes.toString();
  }
}
