package cnsc.internal.weka;

import cnsc.Encoding;
import cnsc.internal.output.Outputs;
import java.util.List;
import weka.core.Instance;
import weka.core.Instances;

/** The codes, perhaps the cosine, then all that was not coded. */
record CodesOutput(PassThrough layout, List<String> names, boolean cosine) implements Output {
  static CodesOutput of(Instances input, Selection coded, List<String> atoms, boolean cosine) {
    List<String> names = Outputs.codeNames(atoms, cosine);
    return new CodesOutput(new PassThrough(input, coded, names.size()), names, cosine);
  }

  @Override
  public Instances header() {
    return layout.header(names);
  }

  @Override
  public Instance row(Instance source, Encoding encoding, int index, Instances header) {
    return layout.row(source, Outputs.codeValues(encoding, index, cosine), header);
  }
}
