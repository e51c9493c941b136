package cnsc.internal.weka;

import cnsc.Encoding;
import cnsc.internal.output.CodeColumns;
import java.util.List;
import java.util.function.IntPredicate;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** The codes, perhaps their intervals and the cosine, then all that they do not replace. */
record CodesOutput(PassThrough layout, List<String> names, CodeColumns columns) implements Output {
  static CodesOutput of(
      Instances input, IntPredicate replaced, List<String> atoms, CodeColumns columns) {
    List<String> names = columns.names(atoms);
    return new CodesOutput(new PassThrough(input, replaced, names.size()), names, columns);
  }

  @Override
  public Instances header() {
    return layout.header(names);
  }

  @Override
  public Instance row(Instance source, Encoding encoding, int index, Instances header) {
    return layout.row(source, columns.values(encoding, index), header);
  }

  @Override
  public int values(Instance source, int width) {
    return source instanceof SparseInstance
        ? Math.min(width, names.size() + source.numValues())
        : width;
  }
}
