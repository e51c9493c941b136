package cnsc.elki;

import elki.data.NumberVector;
import elki.data.SparseFloatVector;
import elki.data.type.SimpleTypeInformation;
import elki.data.type.VectorFieldTypeInformation;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One of ELKI's columns of vectors. */
record VectorColumn(SimpleTypeInformation<?> type, List<NumberVector> vectors) {
  /**
   * ELKI's parsers of LibSVM and other sparse text give this type by default, with the file's own
   * indices.
   */
  boolean isSparseText() {
    return type.getRestrictionClass() == SparseFloatVector.class
        || Launch.parses("libsvm", "sparsenumbervector");
  }

  int dimensions() {
    return vectors.stream().mapToInt(NumberVector::getDimensionality).max().orElse(0);
  }

  /** Those that are known. */
  List<String> names() {
    return type instanceof VectorFieldTypeInformation<?> field
        ? IntStream.range(0, field.getDimensionality())
            .mapToObj(field::getLabel)
            .filter(Objects::nonNull)
            .toList()
        : List.of();
  }
}
