package cnsc.internal.weka;

import cnsc.spi.Row;
import java.util.stream.DoubleStream;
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

  /** Copies a sparse instance's entries into a row. */
  static void readSparse(Instance instance, Row row) {
    new Sparse(instance).read(row);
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

    void read(Row row) {
      if (m_AttValues == null) {
        row.setSparse(m_Indices, DoubleStream.generate(() -> 1).limit(m_Indices.length).toArray());
      } else {
        row.setSparse(m_Indices, m_AttValues);
      }
    }

    Object storage() {
      return m_AttValues == null ? m_Indices : m_AttValues;
    }
  }
}
