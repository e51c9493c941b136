package cnsc.internal.weka;

import cnsc.Encoding;
import cnsc.internal.output.CodeColumns;
import java.util.List;
import weka.core.Instance;
import weka.core.Instances;

/** The codes, perhaps their intervals and the cosine, then all that was not coded. */
record CodesOutput(PassThrough layout, List<String> names, CodeColumns columns) implements Output {
  static CodesOutput of(Instances input, Selection coded, List<String> atoms, CodeColumns columns) {
    List<String> names = columns.names(atoms);
    return new CodesOutput(new PassThrough(input, coded, names.size()), names, columns);
  }

  @Override
  public Instances header() {
    return layout.header(names);
  }

  @Override
  public Instance row(Instance source, Encoding encoding, int index, Instances header) {
    return layout.row(source, columns.values(encoding, index), header);
  }
}
