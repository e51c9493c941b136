package cnsc.internal.weka;

import cnsc.spi.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.CapabilitiesHandler;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Lays out a filter's output: its new attributes, then all that it did not consume, in order. */
public final class PassThrough {
  private final Instances input;
  private final int added;
  private final int[] passed;

  /**
   * The places among those of the strings and relations, which have a value even where a sparse row
   * lists none.
   */
  private final BitSet indexed = new BitSet();

  /** Takes the number of new attributes, and the test for those that they replace. */
  public PassThrough(Instances input, IntPredicate consumed, int added) {
    this.input = input;
    this.added = added;
    passed = IntStream.range(0, input.numAttributes()).filter(consumed.negate()).toArray();
    for (int t = 0; t < passed.length; t++) {
      Attribute attribute = input.attribute(passed[t]);
      indexed.set(t, attribute.isString() || attribute.isRelationValued());
    }
  }

  /** The capabilities of a filter that passes through whatever attributes it does not use. */
  public static Capabilities capabilities(CapabilitiesHandler filter) {
    Capabilities capabilities = new Capabilities(filter);
    capabilities.enableAllAttributes();
    capabilities.enableAllClasses();
    capabilities.enable(Capabilities.Capability.NO_CLASS);
    capabilities.enable(Capabilities.Capability.MISSING_VALUES);
    capabilities.enable(Capabilities.Capability.MISSING_CLASS_VALUES);
    capabilities.setMinimumNumberInstances(0);
    return capabilities;
  }

  /** The output header, given the new attributes' names. */
  public Instances header(List<String> names) {
    Set<String> taken = new HashSet<>();
    for (int a : passed) {
      taken.add(input.attribute(a).name());
    }
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (String name : names) {
      attributes.add(new Attribute(Naming.unique(name, taken)));
    }
    for (int a : passed) {
      attributes.add((Attribute) input.attribute(a).copy());
    }
    Instances header = new Instances(input.relationName(), attributes, 0);
    if (input.classIndex() >= 0) {
      header.setClassIndex(added + Arrays.binarySearch(passed, input.classIndex()));
    }
    return header.stringFreeStructure();
  }

  /** An output row that is sparse if its source is. Strings and relations go into the header. */
  public Instance row(Instance source, double[] values, Instances header) {
    if (source instanceof SparseInstance) {
      return sparseRow(source, MathArrays.natural(added), values, header);
    }
    double[] all = Arrays.copyOf(values, added + passed.length);
    for (int t = 0; t < passed.length; t++) {
      all[added + t] = carry(source, passed[t], header.attribute(added + t));
    }
    return new DenseInstance(source.weight(), all);
  }

  /** A sparse output row whose new attributes are 1 in some ascending places and 0 elsewhere. */
  public Instance indicatorRow(Instance source, int[] ones, Instances header) {
    double[] values = new double[ones.length];
    Arrays.fill(values, 1);
    return sparseRow(source, ones, values, header);
  }

  /** Goes through the source's values or the passed attributes, whichever are fewer. */
  private Instance sparseRow(Instance source, int[] places, double[] values, Instances header) {
    BitSet present = (BitSet) indexed.clone();
    if (passed.length < source.numValues()) {
      for (int t = 0; t < passed.length; t++) {
        present.set(t, present.get(t) || source.value(passed[t]) != 0);
      }
    } else {
      for (int k = 0; k < source.numValues(); k++) {
        int t = Arrays.binarySearch(passed, source.index(k));
        if (t >= 0) {
          present.set(t);
        }
      }
    }
    int[] listed = present.stream().toArray();
    int[] indices = Arrays.copyOf(places, places.length + listed.length);
    double[] all = Arrays.copyOf(values, indices.length);
    for (int k = 0; k < listed.length; k++) {
      indices[places.length + k] = added + listed[k];
      all[places.length + k] =
          carry(source, passed[listed[k]], header.attribute(added + listed[k]));
    }
    return new SparseInstance(source.weight(), all, indices, header.numAttributes());
  }

  /** A row with the source's weight and kind of storage. */
  static Instance like(Instance source, double[] values) {
    return source instanceof SparseInstance
        ? new SparseInstance(source.weight(), values)
        : new DenseInstance(source.weight(), values);
  }

  /** The value that stands in the target attribute for one of the source's. */
  static double carry(Instance source, int attribute, Attribute target) {
    double value = source.value(attribute);
    if (Double.isNaN(value)) {
      return value;
    }
    return switch (target.type()) {
      case Attribute.STRING -> target.addStringValue(source.stringValue(attribute));
      case Attribute.RELATIONAL -> target.addRelation(source.relationalValue(attribute));
      default -> value;
    };
  }
}
