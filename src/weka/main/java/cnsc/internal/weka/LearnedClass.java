package cnsc.internal.weka;

import cnsc.Classifier;
import cnsc.Schema;
import cnsc.Schema.Role;
import cnsc.spi.Refusal;
import cnsc.spi.Spellings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import weka.core.Attribute;
import weka.core.Instances;

/** Finds the class that a saved classifier predicts in later data. */
public final class LearnedClass {
  private LearnedClass() {}

  /** Opens a saved classifier, and checks it against the data's class. */
  public static Classifier load(Path file, Instances data) throws IOException {
    Classifier classifier = Classifier.load(file);
    Attribute target = data.classAttribute();
    requireNoOtherAttribute(classifier.schema(), data);
    if (classifier.classes().isEmpty() != target.isNumeric()) {
      throw Refusal.format(
          "The saved classifier predicts a %s, and the class '%s' is %s: choose another class, or"
              + " change its type.",
          target.isNumeric() ? "label" : "number", target.name(), Attribute.typeToString(target));
    }
    places(classifier.classes(), target);
    return classifier;
  }

  /** Weka takes the last attribute for the class, also in a file that lacks the real one. */
  private static void requireNoOtherAttribute(Schema learned, Instances data) {
    List<String> names = learned.attributes().stream().map(Schema.Attribute::name).toList();
    List<String> present =
        Spellings.like(
            Selection.schema(data, a -> true).attributes().stream()
                .map(Schema.Attribute::name)
                .toList(),
            names);
    List<String> classes =
        learned.attributes().stream()
            .filter(attribute -> attribute.role() == Role.CLASS)
            .map(Schema.Attribute::name)
            .toList();
    String target = present.get(data.classIndex());
    if (!names.contains(target) || classes.contains(target)) {
      return;
    }
    String wanted = classes.isEmpty() ? "" : " '" + classes.get(0) + "'";
    throw classes.stream().anyMatch(present::contains)
        ? Refusal.format(
            "The saved classifier predicts%s, not '%s': choose that as the class.", wanted, target)
        : Refusal.format(
            "The data lacks the class%s, and the saved classifier does not predict '%s': add the"
                + " class, with ? for its values, or predict with cnsc classify.",
            wanted, target);
  }

  /** The index of each of a classifier's classes among the labels of the data's class. */
  public static int[] places(List<String> classes, Attribute target) {
    List<String> labels = Selection.describe(target).labels();
    List<String> spelt = Spellings.labelsLike(labels, classes);
    int[] places = new int[classes.size()];
    for (int c = 0; c < places.length; c++) {
      String label = classes.get(c);
      places[c] = labels.contains(label) ? target.indexOfValue(label) : spelt.indexOf(label);
      if (places[c] < 0) {
        throw Refusal.format(
            "The saved classifier predicts '%s', which is not a label of the class '%s': declare"
                + " it, or choose another class.",
            label, target.name());
      }
    }
    return places;
  }
}
