package cnsc.internal.weka;

import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weka.core.Environment;

/**
 * The files that a scheme's options name.
 *
 * @param environment the variables that names may hold; null for the system's
 */
public record SchemeFiles(Map<String, String> options, @Nullable Environment environment) {
  public static final Setting<String> SAVE_MODEL =
      option("save-model", "A file to which the model is written, for loadModel and for cnsc.");
  public static final Setting<String> LOAD_MODEL =
      option(
          "load-model",
          "A saved model to use. Nothing is learned then, and attributes and labels are matched by"
              + " name.");
  public static final Setting<Boolean> OVERWRITE =
      Setting.toggle(
          "overwrite",
          "overwrite",
          "Replace existing files. Under cross-validation they end up with the last fold's.");

  /** An option that names a file. */
  static Setting<String> option(String name, String help) {
    return Setting.text(name, name, "", help);
  }

  /** The files of those of the options that are set. */
  public List<Path> named(Setting<?>... settings) throws Exception {
    Environment variables = Objects.requireNonNullElseGet(environment, Environment::getSystemWide);
    List<Path> files = new ArrayList<>();
    for (Setting<?> setting : settings) {
      if (!setting.textIn(options).isEmpty()) {
        files.add(Path.of(variables.substitute(setting.textIn(options))));
      }
    }
    return files;
  }

  /**
   * Refuses, before the fit, a model's file that may not be written or that is one of the others.
   */
  public void requireSavable(WholeFile.Kind kind, Setting<?>... others) throws Exception {
    for (Path model : named(SAVE_MODEL)) {
      WholeFile.requireWritable(model, named(others).toArray(Path[]::new));
      WholeFile.requireKind(model, kind);
      requireNew(model);
    }
  }

  /** Refuses a file that exists, unless the options allow replacing it. */
  void requireNew(Path file) throws IOException {
    if (!OptionList.value(OVERWRITE, options)) {
      WholeFile.requireNew(file, "-overwrite (if you cross-validate, every fold will write it)");
    }
  }
}
