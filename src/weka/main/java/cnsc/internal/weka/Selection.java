package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.Schema;
import cnsc.Schema.Role;
import cnsc.spi.Matching;
import cnsc.spi.Refusal;
import cnsc.spi.Table;
import cnsc.spi.guess.IdRule;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Range;

/**
 * The attributes of a header that are coded, and the columns that they become.
 *
 * @param attributes the number of attributes in the header
 */
public record Selection(int attributes, Matching matching) {
  private static final Map<Integer, String> FILTER_TO_PUT_FIRST =
      Map.of(
          Attribute.STRING, "put StringToWordVector first, to count the words of '%s'",
          Attribute.NOMINAL, "put NominalToBinary -A first, as '%s' is nominal",
          Attribute.DATE, "put DateToNumeric first, as '%s' is a date");

  /** Codes a header's attributes by their roles. */
  static Selection of(Schema header) {
    return new Selection(header.attributes().size(), Matching.of(header));
  }

  /** Finds in a header the columns of a model or a classifier. */
  static Selection of(Schema header, Schema wanted, Absent absent) {
    return new Selection(header.attributes().size(), Matching.of(header, wanted, absent));
  }

  /** The numeric attributes in one of Weka's ranges, but for the class. */
  public static Selection numeric(Instances header, String ranges, boolean invert) {
    return of(codable(header, inRange(header, ranges, invert), Attribute::isNumeric));
  }

  /** All numeric and nominal attributes, but for the class. */
  public static Selection numericAndNominal(Instances header) {
    return of(codable(header));
  }

  /** The attributes that a model codes: by name, or by position if the model has no names. */
  public static Selection matching(Instances header, Model model, String ranges, boolean invert) {
    return model.hasNames()
        ? of(schema(header, a -> true), model.schema(), model.absent())
        : numeric(header, ranges, invert)
            .requireWidth(model.attributes(), "choose as many with the range (-R)");
  }

  /** This selection of a header's own attributes, as far as a fit under some options codes them. */
  Selection under(Options options, Instances header) {
    Schema own = matching.schema();
    Schema coded = Rows.coded(own, options);
    return coded.equals(own) ? this : of(schema(header, a -> codes(a.index())), coded, Absent.ZERO);
  }

  /** This selection, if it suits a model of so many unnamed attributes. */
  Selection requireWidth(int unnamed, String remedy) {
    if (width() != unnamed) {
      throw Refusal.format(
          "The model codes %s unnamed attributes and the data has %s to code: %s.",
          unnamed, width(), remedy);
    }
    return this;
  }

  /** A header's schema, in which the wanted attributes are coded if they are numeric or nominal. */
  static Schema schema(Instances header, Predicate<Attribute> wanted) {
    return Schema.of(
        IntStream.range(0, header.numAttributes())
            .mapToObj(header::attribute)
            .map(
                a ->
                    a.index() == header.classIndex()
                        ? describe(a).as(Role.CLASS)
                        : wanted.test(a) ? describe(a) : describe(a).as(Role.PASSED))
            .toList());
  }

  static Schema.Attribute describe(Attribute attribute) {
    String name = attribute.name();
    return switch (attribute.type()) {
      case Attribute.NUMERIC -> Schema.Attribute.number(name);
      case Attribute.NOMINAL ->
          Schema.Attribute.nominal(
              name, IntStream.range(0, attribute.numValues()).mapToObj(attribute::value).toList());
      case Attribute.DATE -> Schema.Attribute.date(name);
      default -> Schema.Attribute.text(name);
    };
  }

  /** A header's schema that codes all it can. Throws if that is nothing. */
  static Schema codable(Instances header) {
    return codable(header, inRange(header, "first-last", false), attribute -> true);
  }

  /** A header's schema that codes the wanted ones of some attributes. Throws if that is none. */
  static Schema codable(Instances header, int[] attributes, Predicate<Attribute> wanted) {
    Schema schema =
        schema(header, a -> Arrays.binarySearch(attributes, a.index()) >= 0 && wanted.test(a));
    if (schema.attributes().stream().noneMatch(Schema.Attribute::isCoded)) {
      throw nothingToCode(header, attributes);
    }
    return schema;
  }

  /** A header's schema, unless it codes nothing. */
  static Schema requireCoded(Schema schema, Instances header) {
    return schema.width() > 0 ? schema : codable(header);
  }

  /** The error for attributes among which none can be coded. It names the filter to put first. */
  private static Refusal nothingToCode(Instances header, int[] attributes) {
    String remedy =
        Arrays.stream(attributes)
            .mapToObj(header::attribute)
            .filter(attribute -> FILTER_TO_PUT_FIRST.containsKey(attribute.type()))
            .min(
                Comparator.comparing((Attribute a) -> !a.isString())
                    .thenComparing(a -> IdRule.isIdName(a.name())))
            .map(a -> FILTER_TO_PUT_FIRST.getOrDefault(a.type(), "").formatted(a.name()))
            .orElse("check the range (-R) and the class");
    return Refusal.format("There is no numeric attribute to code: %s.", remedy);
  }

  /** The attributes in one of Weka's ranges, ascending and without the class. */
  public static int[] inRange(Instances header, String ranges, boolean invert) {
    Range range = new Range();
    try {
      range.setRanges(ranges);
      range.setInvert(invert);
      range.setUpper(header.numAttributes() - 1);
    } catch (IllegalArgumentException e) {
      throw Refusal.format(
          "The range (-R) '%s' does not suit %s attributes: write it like first-3,5,8-last.",
          ranges, header.numAttributes());
    }
    return IntStream.range(0, header.numAttributes())
        .filter(a -> a != header.classIndex() && range.isInRange(a))
        .toArray();
  }

  public int width() {
    return matching.width();
  }

  /** The columns' names. */
  public List<String> names() {
    return matching.schema().columnNames();
  }

  /** Whether an attribute has any column. */
  public boolean codes(int attribute) {
    return matching.uses(attribute);
  }

  /** Views the selected columns of some instances as rows, without copying them. */
  public Rows rows(List<Instance> instances) {
    return Rows.fromHost(table(instances));
  }

  public Table table(List<Instance> instances) {
    return matching.table(new InstancesTable(attributes, instances));
  }

  /**
   * Views instances as the rows of a fit, which must leave {@code outputBytes} of the heap free.
   */
  Rows rows(List<Instance> instances, double outputBytes) {
    return Rows.fromHost(matching.table(new InstancesTable(attributes, instances, 0, outputBytes)));
  }

  /**
   * Views one instance as a row. Error messages number it as following {@code rowsBefore} others.
   */
  public Rows row(Instance instance, long rowsBefore) {
    return Rows.fromHost(
        matching.table(new InstancesTable(attributes, List.of(instance), rowsBefore, 0)));
  }

  /** An instance's selected values, with their zeros. */
  public double[] values(Instance instance) {
    return table(List.of(instance)).values(0);
  }
}
