package cnsc.spark;

import cnsc.Schema;
import cnsc.spi.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Spark's columns of vectors: their names and their schema. */
final class VectorColumns {

  private VectorColumns() {}

  /** Quoted, so that a dot in the name is not taken for a path. */
  static Column column(String name) {
    return functions.col("`" + name.replace("`", "``") + "`");
  }

  /**
   * Adds the column of codes to a schema. If the atoms are not known yet, as before a fit that
   * chooses their number, the column states no size.
   */
  static StructType withCodes(StructType schema, String input, String output, List<String> atoms) {
    List<String> present = List.of(schema.fieldNames());
    if (!present.contains(input)
        || !schema.apply(input).dataType().equals(SQLDataTypes.VectorType())) {
      throw Refusal.format(
          "There is no column of vectors named '%s': set inputCol, or put a VectorAssembler first.",
          input);
    }
    if (present.contains(output)) {
      throw Refusal.format("The column '%s' exists: set outputCol to a new name.", output);
    }
    Attribute[] codes =
        atoms.stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
    return schema.add(
        (atoms.isEmpty() ? new AttributeGroup(output) : new AttributeGroup(output, codes))
            .toStructField());
  }

  /**
   * The attributes in a column's metadata. Unless that has a distinct name for each, or names are
   * given, they are so many numbers without names.
   *
   * @param given the names that replace the metadata's, or none
   * @param nominal says what becomes of a nominal feature, such as StringIndexer makes
   */
  static Schema schema(
      StructField field, int width, List<String> given, UnaryOperator<Schema.Attribute> nominal) {
    AttributeGroup group = AttributeGroup.fromStructField(field);
    Attribute[] features =
        group.attributes().isEmpty() ? new Attribute[0] : group.attributes().get();
    int size = group.size() < 0 ? width : group.size();
    List<String> names =
        given.isEmpty()
            ? Arrays.stream(features)
                .map(Attribute::name)
                .filter(Option::isDefined)
                .map(Option::get)
                .toList()
            : given;
    long distinct = names.stream().distinct().count();
    if (distinct != size || names.size() != size) {
      if (given.isEmpty()) {
        return Schema.ofNumbers(width, List.of());
      }
      throw Refusal.format(
          "The vectors have %s values, and attributeNames has %s names, of which %s differ: give"
              + " each value its own.",
          size, names.size(), distinct);
    }
    return Schema.of(
        IntStream.range(0, size)
            .mapToObj(
                a ->
                    attribute(
                        names.get(a),
                        a < features.length ? features[a] : NumericAttribute.defaultAttr()))
            .map(attribute -> attribute.isNominal() ? nominal.apply(attribute) : attribute)
            .toList());
  }

  /** An ordinal feature, such as a bucket, stays a number, as its order is what it says. */
  private static Schema.Attribute attribute(String name, Attribute feature) {
    if (!(feature instanceof NominalAttribute nominal)
        || nominal.isOrdinal().contains(true)
        || nominal.getNumValues().isEmpty()) {
      return Schema.Attribute.number(name);
    }
    return Schema.Attribute.nominal(
        name,
        nominal.values().isDefined()
            ? List.of(nominal.values().get())
            : IntStream.range(0, (Integer) nominal.getNumValues().get())
                .mapToObj(String::valueOf)
                .toList());
  }
}
