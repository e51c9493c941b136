package cnsc.internal.weka;

import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weka.core.Attribute;
import weka.core.Environment;

/** The files through which Weka's classifier shares a model with the command line and with Java. */
public record ClassifierFiles(Map<String, String> options, Environment environment) {
  public static final Setting<String> SAVE_MODEL =
      Setting.text(
          "save-model",
          "save-model",
          "",
          "A file to which the classifier is written, for loadModel and for cnsc classify.");
  public static final Setting<String> LOAD_MODEL =
      Setting.text(
          "load-model",
          "load-model",
          "",
          "A file from saveModel or cnsc classify to predict with. Nothing is learned then, and"
              + " attributes and classes are matched by name.");
  public static final Setting<Boolean> OVERWRITE =
      Setting.toggle(
          "overwrite",
          "overwrite",
          "Replace an existing file of saveModel. Under cross-validation it ends up with the last"
              + " fold's classifier.");

  /** Refuses, before the training, a file that may not be written. */
  public void requireWritable() throws Exception {
    for (Path file : files(SAVE_MODEL)) {
      WholeFile.requireWritable(file);
      WholeFile.requireKind(file, WholeFile.Kind.CLASSIFIER);
      if (!OptionList.value(OVERWRITE, options) && Files.exists(file)) {
        throw new IOException(
            "The file '"
                + file
                + "' exists: choose another name, or set -overwrite. Cross-validation writes it for"
                + " every fold, so save with -no-cv or a test set.");
      }
    }
  }

  /** Writes the classifier if the options name a file for it. */
  public void save(cnsc.Classifier classifier) throws Exception {
    for (Path file : files(SAVE_MODEL)) {
      classifier.save(file);
    }
  }

  /** Opens the classifier that the options name, if any, and checks it against the data's class. */
  public Optional<cnsc.Classifier> load(Attribute target) throws Exception {
    List<Path> files = files(LOAD_MODEL);
    if (files.isEmpty()) {
      return Optional.empty();
    }
    cnsc.Classifier classifier = cnsc.Classifier.load(files.get(0));
    if (classifier.classes().isEmpty() != target.isNumeric()) {
      throw new IllegalArgumentException(
          "The saved classifier predicts a "
              + (target.isNumeric() ? "label" : "number")
              + ", and the class '"
              + target.name()
              + "' is "
              + Attribute.typeToString(target)
              + ": choose another class, or change its type.");
    }
    for (String label : classifier.classes()) {
      if (target.indexOfValue(label) < 0) {
        throw new IllegalArgumentException(
            "The saved classifier predicts '"
                + label
                + "', which is no label of the class '"
                + target.name()
                + "': declare it, or choose another class.");
      }
    }
    return Optional.of(classifier);
  }

  private List<Path> files(Setting<String> setting) throws Exception {
    String name = setting.textIn(options);
    return name.isEmpty() ? List.of() : List.of(Path.of(environment.substitute(name)));
  }
}
