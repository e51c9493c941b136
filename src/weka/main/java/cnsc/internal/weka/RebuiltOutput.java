package cnsc.internal.weka;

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
 * The input's own attributes: either rebuilt from the codes, or as they were and with a residual.
 */
record RebuiltOutput(Instances input, Selection coded, boolean asResidual) implements Output {
  @Override
  public Instances header() {
    Instances header = input.stringFreeStructure();
    if (asResidual) {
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
    double[] rebuilt = asResidual ? null : encoding.rebuilt(index);
    for (int a = 0; a < input.numAttributes(); a++) {
      if (!coded.codes(a)) {
        values[a] = PassThrough.carry(source, a, header.attribute(a));
      } else if (rebuilt != null) {
        values[a] = coded.matching().cellOf(a, rebuilt);
      }
    }
    if (asResidual) {
      values[input.numAttributes()] = encoding.residual(index);
    }
    return PassThrough.like(source, values);
  }

  @Override
  public int values(Instance source, int width) {
    return asResidual ? source.numValues() + 1 : width;
  }
}
