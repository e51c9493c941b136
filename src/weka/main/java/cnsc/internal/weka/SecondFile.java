package cnsc.internal.weka;

import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import java.util.List;
import weka.core.Attribute;
import weka.core.Instances;

/** Weka's command lines want one header for the rows that train and those that are scored. */
final class SecondFile {
  private SecondFile() {}

  /** Throws if the second file lacks an attribute of the first. */
  static void requireAttributes(Instances first, Instances second, String file) {
    for (int a = 0; a < first.numAttributes(); a++) {
      String name = first.attribute(a).name();
      if (second.attribute(name) == null) {
        throw Refusal.format(
            "The file '%s' lacks the attribute '%s': give both files one header.", file, name);
      }
    }
  }

  /** Gives the second file's labels the spelling that they have in the first. */
  static void respell(Instances first, Instances second) {
    for (int a = 0; a < second.numAttributes(); a++) {
      Attribute known = first.attribute(second.attribute(a).name());
      List<String> labels = Selection.describe(second.attribute(a)).labels();
      List<String> spelt =
          known == null ? labels : Spellings.labelsLike(labels, Selection.describe(known).labels());
      for (int label = 0; label < spelt.size(); label++) {
        if (second.attribute(a).indexOfValue(spelt.get(label)) < 0) {
          second.renameAttributeValue(a, label, spelt.get(label));
        }
      }
    }
  }
}
