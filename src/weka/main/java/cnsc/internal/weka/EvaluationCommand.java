package cnsc.internal.weka;

import cnsc.internal.output.Outputs;
import cnsc.spi.WholeFile;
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
import weka.core.Instances;
import weka.core.Utils;

/**
 * Weka's command line for clusterers and classifiers, but a malformed row is an error, CSV is read
 * as the filter reads it, and a saved model replaces no data.
 */
public final class EvaluationCommand {
  private EvaluationCommand() {}

  public static void run(Clusterer clusterer, String[] arguments) {
    report(
        clusterer.getClass(),
        () ->
            evaluate(
                arguments, checked -> ClusterEvaluation.evaluateClusterer(clusterer, checked)));
  }

  public static void run(Classifier classifier, String[] arguments) {
    report(
        classifier.getClass(),
        () -> {
          requireOneTraining(arguments);
          return evaluate(arguments, checked -> Evaluation.evaluateModel(classifier, checked));
        });
  }

  /** One of Weka's evaluations, which reads the files that the arguments name. */
  interface Evaluator {
    String evaluate(String[] arguments) throws Exception;
  }

  /**
   * Checks the files, and evaluates. Weka gets CSV and TSV as temporary ARFF, since its own loader
   * joins two rows at an apostrophe, and says nothing.
   */
  static String evaluate(String[] arguments, Evaluator evaluator) throws Exception {
    checkOutputs(arguments);
    String[] checked = arguments.clone();
    List<Path> copies = new ArrayList<>();
    try {
      for (String flag : List.of("t", "T")) {
        for (Path input : files(arguments, flag)) {
          // A pipe can be read only once, and Weka has yet to read it.
          if (Files.exists(input) && !Files.isRegularFile(input)) {
            continue;
          }
          Instances data = DataFiles.read(input);
          if (DataFiles.isDelimited(input.toString())) {
            Path copy = Files.createTempFile("cnsc-", ".arff");
            copies.add(copy);
            DataFiles.write(data, copy, Outputs.ALL_DECIMALS);
            checked[Utils.getOptionPos(flag, checked) + 1] = copy.toString();
          }
        }
      }
      return evaluator.evaluate(checked);
    } finally {
      // Weka may leave a file open, and where that bars its deletion the results still stand.
      copies.forEach(copy -> copy.toFile().delete());
    }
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

  private static void checkOutputs(String[] arguments) throws Exception {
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
  }

  private static List<Path> files(String[] arguments, String... flags) throws Exception {
    List<Path> files = new ArrayList<>();
    for (String flag : flags) {
      files.addAll(FilterCommand.paths(Utils.getOption(flag, arguments.clone())));
    }
    return files;
  }
}
