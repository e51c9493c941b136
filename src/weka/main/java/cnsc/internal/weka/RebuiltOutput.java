package cnsc.internal.weka;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.internal.output.Outputs;
import cnsc.spi.Naming;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * The input's own attributes: rebuilt from the codes, with their gaps filled, or as they were and
 * with a residual.
 */
record RebuiltOutput(Instances input, Selection coded, Emit emit) implements Output {
  @Override
  public Instances header() {
    Instances header = input.stringFreeStructure();
    if (emit == Emit.RESIDUAL) {
      Set<String> taken =
          IntStream.range(0, input.numAttributes())
              .mapToObj(a -> input.attribute(a).name())
              .collect(Collectors.toCollection(HashSet::new));
      header.insertAttributeAt(
          new Attribute(Naming.unique(Outputs.RESIDUAL, taken)), input.numAttributes());
    }
    return header;
  }

  @Override
  public Instance row(Instance source, Encoding encoding, int index, Instances header) {
    double[] values = Arrays.copyOf(source.toDoubleArray(), header.numAttributes());
    double[] columns =
        switch (emit) {
          case REBUILT -> encoding.rebuilt(index);
          case FILLED -> encoding.filled(index);
          case RESIDUAL, CODES -> null;
        };
    for (int a = 0; a < input.numAttributes(); a++) {
      if (!coded.codes(a)) {
        values[a] = PassThrough.carry(source, a, header.attribute(a));
      } else if (columns != null && !keepsLabel(source, a)) {
        values[a] = coded.matching().cellOf(a, columns);
      }
    }
    if (emit == Emit.RESIDUAL) {
      values[input.numAttributes()] = encoding.residual(index);
    }
    return PassThrough.like(source, values);
  }

  @Override
  public int values(Instance source, int width) {
    return emit == Emit.REBUILT ? width : source.numValues() + 1;
  }

  /** A label that the model does not know is a gap to it, but is not filled. */
  private boolean keepsLabel(Instance source, int attribute) {
    return emit == Emit.FILLED
        && coded.matching().placeOf(attribute) < 0
        && !source.isMissing(attribute);
  }
}
