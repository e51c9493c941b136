package cnsc.elki;

import elki.data.DoubleVector;
import elki.data.type.VectorFieldTypeInformation;
import java.util.List;

/**
 * The type of the filter's vectors. It carries the atoms into the database, because ELKI gives a
 * filter no way to add a result.
 */
final class FilteredType extends VectorFieldTypeInformation<DoubleVector> {
  private final CNSCAtoms atoms;

  /** Takes a name for each dimension, or none. */
  FilteredType(int dimensions, List<String> names, CNSCAtoms atoms) {
    super(DoubleVector.FACTORY, dimensions, names.isEmpty() ? null : names.toArray(String[]::new));
    this.atoms = atoms;
  }

  CNSCAtoms atoms() {
    return atoms;
  }
}
