package cnsc.internal.weka;

import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.SparseInstance;

/** An instance's own array, which Weka otherwise hands out only value by value or copied. */
final class StoredValues {
  private StoredValues() {}

  /** Returns a dense instance's values, which the caller must not change. */
  static double[] ofDense(Instance instance) {
    return new Dense(instance).values();
  }

  /**
   * The array that Weka replaces whenever the instance is changed. A binary instance has only its
   * indices.
   */
  static Object storage(Instance instance) {
    return instance instanceof SparseInstance ? new Sparse(instance).storage() : ofDense(instance);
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

    Object storage() {
      return m_AttValues == null ? m_Indices : m_AttValues;
    }
  }
}
