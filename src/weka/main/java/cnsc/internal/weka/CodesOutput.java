package cnsc.internal.weka;

import cnsc.Encoding;
import java.util.List;
import weka.core.Instance;
import weka.core.Instances;

/** The codes, then all that was not coded. */
record CodesOutput(PassThrough layout, List<String> atoms) implements Output {
  @Override
  public Instances header() {
    return layout.header(atoms);
  }

  @Override
  public Instance row(Instance source, Encoding encoding, int index, Instances header) {
    return layout.row(source, encoding.code(index), header);
  }
}
