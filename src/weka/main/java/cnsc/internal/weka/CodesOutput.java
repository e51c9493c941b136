package cnsc.internal.weka;

import cnsc.internal.model.Encoder;
import weka.core.Instance;
import weka.core.Instances;

/** The codes, then all that was not coded. */
record CodesOutput(PassThrough layout) implements Output {
  @Override
  public Instances header() {
    return layout.header("atom");
  }

  @Override
  public Instance row(Instance source, double[] code, Encoder encoder, Instances header) {
    return layout.row(source, code, header);
  }
}
