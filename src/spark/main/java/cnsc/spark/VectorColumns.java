package cnsc.spark;

import cnsc.spi.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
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

  /** The attributes' names, if the column's metadata has a distinct one for each. */
  static List<String> names(StructField field) {
    AttributeGroup group = AttributeGroup.fromStructField(field);
    List<String> names =
        group.attributes().isEmpty()
            ? List.of()
            : Arrays.stream(group.attributes().get())
                .filter(attribute -> attribute.name().isDefined())
                .map(attribute -> attribute.name().get())
                .toList();
    return Set.copyOf(names).size() == group.size() ? names : List.of();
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
