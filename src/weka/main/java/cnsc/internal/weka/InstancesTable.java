package cnsc.internal.weka;

import cnsc.spi.Row;
import cnsc.spi.Table;
import java.util.List;
import weka.core.Instance;

/** Weka's instances as the core reads them. */
record InstancesTable(
    Selection selection, List<Instance> instances, long rowsBefore, double outputBytes)
    implements Table {
  @Override
  public int size() {
    return instances.size();
  }

  @Override
  public int width() {
    return selection.width();
  }

  @Override
  public void read(int index, Row row) {
    selection.read(instances.get(index), row);
  }

  @Override
  public double weight(int index) {
    return instances.get(index).weight();
  }

  @Override
  public List<String> names() {
    return selection.names();
  }

  @Override
  public boolean isIndicator(int column) {
    return selection.isIndicator(column);
  }

  @Override
  public String describeRow(int index) {
    return "row " + (rowsBefore + index + 1);
  }
}
