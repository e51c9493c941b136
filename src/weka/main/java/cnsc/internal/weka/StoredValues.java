package cnsc.internal.weka;

import java.util.stream.DoubleStream;
import weka.core.BinarySparseInstance;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.SparseInstance;

/** An instance's own array, which Weka otherwise hands out only value by value or copied. */
final class StoredValues {
  private StoredValues() {}

  /**
   * Returns an instance's values, which the caller must not change. A sparse instance gives only
   * its listed values.
   */
  static double[] of(Instance instance) {
    if (instance instanceof BinarySparseInstance) {
      // It has no array, as all its listed values are 1.
      return DoubleStream.generate(() -> 1).limit(instance.numValues()).toArray();
    }
    return instance instanceof SparseInstance
        ? new Sparse(instance).values()
        : new Dense(instance).values();
  }

  /**
   * The array that Weka replaces whenever the instance is changed. A binary instance has only its
   * indices.
   */
  static Object storage(Instance instance) {
    return instance instanceof BinarySparseInstance ? new Sparse(instance).indices() : of(instance);
  }

  private static final class Dense extends DenseInstance {
    private static final long serialVersionUID = 1;

    Dense(Instance instance) {
      super(instance);
    }

    double[] values() {
      return m_AttValues;
    }
  }

  private static final class Sparse extends SparseInstance {
    private static final long serialVersionUID = 1;

    Sparse(Instance instance) {
      super(instance);
    }

    int[] indices() {
      return m_Indices;
    }

    double[] values() {
      return m_AttValues;
    }
  }
}
