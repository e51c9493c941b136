package cnsc.elki;

import elki.data.NumberVector;
import elki.data.SparseNumberVector;
import elki.data.type.SimpleTypeInformation;
import elki.data.type.VectorFieldTypeInformation;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One of ELKI's columns of vectors. */
record VectorColumn(SimpleTypeInformation<?> type, List<NumberVector> vectors) {
  boolean isSparse() {
    return SparseNumberVector.class.isAssignableFrom(type.getRestrictionClass());
  }

  /** Whether a sparse vector lists the index 0. */
  boolean listsIndexZero() {
    return vectors.stream()
        .anyMatch(
            vector ->
                vector instanceof SparseNumberVector sparse
                    && sparse.iterValid(sparse.iter())
                    && sparse.iterDim(sparse.iter()) == 0);
  }

  int dimensions() {
    return vectors.stream().mapToInt(NumberVector::getDimensionality).max().orElse(0);
  }

  /** The names that ELKI has for its attributes. */
  List<String> names() {
    return type instanceof VectorFieldTypeInformation<?> field
        ? IntStream.range(0, field.getDimensionality())
            .mapToObj(field::getLabel)
            .filter(Objects::nonNull)
            .toList()
        : List.of();
  }
}
