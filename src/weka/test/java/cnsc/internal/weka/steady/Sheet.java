package cnsc.internal.weka.steady;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Generated rows, with the truth about them.
 *
 * @param shares each row's shares of the parts
 * @param amounts what a regression is to find: the total of a spectrum, or else the first share
 * @param parts the parts, by the columns' numbers
 * @param columns the number of each column, which names it; −1 for one that was added
 */
record Sheet(
    Kind kind,
    double[][] values,
    double[][] shares,
    double[] amounts,
    double[][] parts,
    int[] columns) {
  /** What stands behind the attributes, as the class. */
  enum Target {
    NONE,
    GROUP,
    AMOUNT
  }

  int size() {
    return values.length;
  }

  int group(int row) {
    return Utils.maxIndex(shares[row]);
  }

  Sheet rows(int[] chosen) {
    return new Sheet(
        kind,
        IntStream.of(chosen).mapToObj(i -> values[i].clone()).toArray(double[][]::new),
        IntStream.of(chosen).mapToObj(i -> shares[i]).toArray(double[][]::new),
        IntStream.of(chosen).mapToDouble(i -> amounts[i]).toArray(),
        parts,
        columns);
  }

  Sheet copy() {
    return rows(IntStream.range(0, size()).toArray());
  }

  /** Some of the columns, where the place −1 stands for a new one that is 1 in every row. */
  Sheet columns(int[] places) {
    return mapRows(
        row -> IntStream.of(places).mapToDouble(c -> c < 0 ? 1 : row[c]).toArray(),
        IntStream.of(places).map(c -> c < 0 ? c : columns[c]).toArray());
  }

  Sheet mapValues(DoubleUnaryOperator change) {
    return mapRows(row -> Arrays.stream(row).map(change).toArray(), columns);
  }

  private Sheet mapRows(UnaryOperator<double[]> change, int[] newColumns) {
    return new Sheet(
        kind,
        Arrays.stream(values).map(change).toArray(double[][]::new),
        shares,
        amounts,
        parts,
        newColumns);
  }

  Instances instances(Target target) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int c : columns) {
      String name = c < 0 ? "batch" : "x" + c;
      attributes.add(
          kind == Kind.NOMINAL ? new Attribute(name, List.of("a", "b", "c")) : new Attribute(name));
    }
    if (target != Target.NONE) {
      attributes.add(
          target == Target.GROUP ? new Attribute("y", List.of("p", "q", "r")) : new Attribute("y"));
    }
    Instances data = new Instances(kind.name(), attributes, size());
    data.setClassIndex(target == Target.NONE ? -1 : columns.length);
    for (int i = 0; i < size(); i++) {
      double[] row = Arrays.copyOf(values[i], attributes.size());
      if (target != Target.NONE) {
        row[columns.length] = target == Target.GROUP ? group(i) : amounts[i];
      }
      data.add(new DenseInstance(1, row));
    }
    return data;
  }

  /** The parts as a dictionary file would hold them. Those of counts are distributions. */
  Instances dictionary() {
    int[] planted = IntStream.of(columns).filter(c -> c >= 0).sorted().toArray();
    double[][] atoms = new double[parts.length][];
    for (int g = 0; g < atoms.length; g++) {
      atoms[g] = Arrays.copyOf(parts[g], planted.length);
      if (kind == Kind.COUNTS) {
        Utils.normalize(atoms[g]);
      }
    }
    return new Sheet(kind, atoms, shares, amounts, parts, planted).instances(Target.NONE);
  }
}
