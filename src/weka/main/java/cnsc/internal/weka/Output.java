package cnsc.internal.weka;

import cnsc.Encoding;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** One of the forms in which the filter emits rows. */
public interface Output {
  /** A new, empty header. */
  Instances header();

  /** The output for a row of an encoding. Its strings and relations go into the header. */
  Instance row(Instance source, Encoding encoding, int index, Instances header);

  /** About what the output for these rows takes, with the copies that Weka's queue makes. */
  default double bytes(Instances rows) {
    int width = header().numAttributes();
    return rows.stream()
        .mapToDouble(row -> 160 + (row instanceof SparseInstance ? 12.0 : 8.0) * values(row, width))
        .sum();
  }

  /** The most values that the output for a row stores, of so many attributes. */
  default int values(Instance source, int width) {
    return width;
  }
}
