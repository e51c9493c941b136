package cnsc.internal.weka;

import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.List;
import weka.core.Instance;
import weka.core.SparseInstance;

/** Weka's instances as rows of cells, with one for each of so many attributes. */
record InstancesTable(int width, List<Instance> instances, long rowsBefore, double outputBytes)
    implements Table {
  InstancesTable(int width, List<Instance> instances) {
    this(width, instances, 0, 0);
  }

  @Override
  public int size() {
    return instances.size();
  }

  @Override
  public void read(int index, Row row) {
    Instance instance = instances.get(index);
    double[] stored = StoredValues.of(instance);
    if (instance instanceof SparseInstance) {
      row.startSparse(stored.length);
      for (int t = 0; t < stored.length; t++) {
        row.columns()[t] = instance.index(t);
      }
    } else {
      row.startDense(stored.length);
    }
    System.arraycopy(stored, 0, row.values(), 0, stored.length);
  }

  @Override
  public double weight(int index) {
    return instances.get(index).weight();
  }

  @Override
  public String describeRow(int index) {
    return "row " + (rowsBefore + index + 1);
  }
}
