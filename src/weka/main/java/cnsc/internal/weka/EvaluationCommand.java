package cnsc.internal.weka;

import cnsc.internal.support.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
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
    report(
        clusterer.getClass(),
        () -> {
          checkFiles(arguments);
          return ClusterEvaluation.evaluateClusterer(clusterer, arguments);
        });
  }

  public static void run(Classifier classifier, String[] arguments) {
    report(
        classifier.getClass(),
        () -> {
          checkFiles(arguments);
          requireOneTraining(arguments);
          return Evaluation.evaluateModel(classifier, arguments);
        });
  }

  private static void report(Class<?> scheme, Callable<String> evaluation) {
    try {
      System.out.println(evaluation.call());
    } catch (Exception e) {
      // Weka appends its help to every error in the options.
      String message =
          Objects.requireNonNullElse(e.getMessage(), e.toString())
              .strip()
              .replace("Weka exception: ", "");
      if (message.startsWith("Help requested")) {
        System.out.println(message);
      } else {
        FilterCommand.fail(scheme, message.lines().findFirst().orElse(e.toString()));
      }
    }
  }

  /** Refuses to save a classifier that a fold's or a split's would then replace. */
  private static void requireOneTraining(String[] arguments) throws Exception {
    boolean splits = Utils.getOptionPos("split-percentage", arguments) >= 0;
    boolean folds = files(arguments, "T").isEmpty() && Utils.getOptionPos("no-cv", arguments) < 0;
    if ((splits || folds) && !files(arguments, "save-model").isEmpty()) {
      throw new IllegalArgumentException(
          "The option -save-model needs one training, on all rows: give -no-cv or a test file (-T),"
              + " and no split.");
    }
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
