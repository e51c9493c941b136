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
    if (instance instanceof SparseInstance) {
      StoredValues.readSparse(instance, row);
    } else {
      int count = instance.numValues();
      System.arraycopy(StoredValues.ofDense(instance), 0, row.startDense(count), 0, count);
    }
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
