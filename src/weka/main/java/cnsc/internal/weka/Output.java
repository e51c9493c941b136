package cnsc.internal.weka;

import cnsc.internal.model.Encoder;
import weka.core.Instance;
import weka.core.Instances;

/** One of the forms in which the filter emits rows. */
public interface Output {
  /** A new, empty header. */
  Instances header();

  /** One row. Its strings and relations go into the header. */
  Instance row(Instance source, double[] code, Encoder encoder, Instances header);
}
