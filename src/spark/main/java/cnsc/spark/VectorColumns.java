package cnsc.spark;

import cnsc.Schema;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Spark's columns of vectors: their names, their schema and their values. */
final class VectorColumns {
  static final String INPUT = "features";
  static final String OUTPUT = "codes";

  private VectorColumns() {}

  static Param<String> inputParam(String owner) {
    return new Param<>(owner, "inputCol", "The column of vectors to code.");
  }

  static Param<String> outputParam(String owner) {
    return new Param<>(owner, "outputCol", "The new column of codes.");
  }

  static Param<String> weightParam(String owner) {
    return new Param<>(owner, "weightCol", "The column of the rows' weights, or nothing.") {
      private static final long serialVersionUID = 1;

      @Override
      public String jsonEncode(@Nullable String name) {
        return super.jsonEncode(name == null ? "" : name);
      }
    };
  }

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
      throw new IllegalArgumentException(
          "There is no column of vectors named '"
              + input
              + "': set inputCol, or put a VectorAssembler first.");
    }
    if (present.contains(output)) {
      throw new IllegalArgumentException(
          "The column '" + output + "' exists: set outputCol to a new name.");
    }
    Attribute[] codes =
        atoms.stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
    return schema.add(
        (atoms.isEmpty() ? new AttributeGroup(output) : new AttributeGroup(output, codes))
            .toStructField());
  }

  /**
   * The attributes in a column's metadata. Unless that has a distinct name for each, they are so
   * many numbers without names.
   *
   * @param nominal says what becomes of a nominal feature, such as StringIndexer makes
   */
  static Schema schema(StructField field, int width, UnaryOperator<Schema.Attribute> nominal) {
    AttributeGroup group = AttributeGroup.fromStructField(field);
    List<Schema.Attribute> attributes =
        Arrays.stream(group.attributes().isEmpty() ? new Attribute[0] : group.attributes().get())
            .filter(feature -> feature.name().isDefined())
            .map(VectorColumns::attribute)
            .map(attribute -> attribute.isNominal() ? nominal.apply(attribute) : attribute)
            .toList();
    return attributes.stream().map(Schema.Attribute::name).distinct().count() == group.size()
        ? Schema.of(attributes)
        : Schema.ofNumbers(width, List.of());
  }

  /** An ordinal feature, such as a bucket, stays a number, as its order is what it says. */
  private static Schema.Attribute attribute(Attribute feature) {
    String name = feature.name().get();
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

  static void read(@Nullable Vector vector, int width, Supplier<String> place, Row row) {
    if (vector == null || vector.size() != width) {
      throw new IllegalArgumentException(
          "The vector in "
              + place.get()
              + (vector == null ? " is null" : " has " + vector.size() + " values")
              + ", and "
              + width
              + " values are due: drop or mend the row.");
    }
    if (vector instanceof SparseVector sparse) {
      row.startSparse();
      for (int t = 0; t < sparse.indices().length; t++) {
        double value = sparse.values()[t];
        row.add(sparse.indices()[t], value == 0 ? Row.LISTED_ZERO : value);
      }
    } else {
      System.arraycopy(vector.toArray(), 0, row.startDense(width), 0, width);
    }
  }
}
