package cnsc.internal.weka;

import cnsc.internal.support.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.Clusterer;
import weka.core.Utils;

/**
 * Weka's command line for clusterers and classifiers, but a malformed row is an error, and a saved
 * model replaces no data.
 */
public final class EvaluationCommand {
  private EvaluationCommand() {}

  public static void run(Clusterer clusterer, String[] arguments) {
    try {
      checkFiles(arguments);
      System.out.println(ClusterEvaluation.evaluateClusterer(clusterer, arguments));
    } catch (Exception e) {
      // Weka appends its help to every error in the options.
      String message = String.valueOf(e.getMessage()).strip().replace("Weka exception: ", "");
      if (message.startsWith("Help requested")) {
        System.out.println(message);
      } else {
        FilterCommand.fail(clusterer.getClass(), message.lines().findFirst().orElse(e.toString()));
      }
    }
  }

  public static void run(Classifier classifier, String[] arguments) {
    try {
      checkFiles(arguments);
    } catch (Exception e) {
      FilterCommand.fail(classifier.getClass(), String.valueOf(e.getMessage()));
      return;
    }
    AbstractClassifier.runClassifier(classifier, arguments);
  }

  private static void checkFiles(String[] arguments) throws Exception {
    List<Path> data = files(arguments, "t", "T");
    for (Path model : files(arguments, "d")) {
      WholeFile.requireWritable(
          model,
          files(arguments, "t", "T", "m", "threshold-file", "save-model").toArray(Path[]::new));
      boolean text = model.toString().matches("(?is).*\\.(xml|koml)");
      WholeFile.requireKind(model, text ? WholeFile.Kind.TABLE : WholeFile.Kind.OTHER);
    }
    for (Path curve : files(arguments, "threshold-file")) {
      WholeFile.requireWritable(curve, files(arguments, "t", "T", "m", "l").toArray(Path[]::new));
    }
    for (Path input : data) {
      // A pipe can be read only once, and Weka has yet to read it.
      if (Files.isRegularFile(input) || !Files.exists(input)) {
        DataFiles.read(input);
      }
    }
  }

  private static List<Path> files(String[] arguments, String... flags) throws Exception {
    List<Path> files = new ArrayList<>();
    for (String flag : flags) {
      files.addAll(FilterCommand.paths(Utils.getOption(flag, arguments.clone())));
    }
    return files;
  }
}
