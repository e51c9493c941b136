package cnsc.internal.weka;

import cnsc.internal.files.TableFiles;
import cnsc.spi.WholeFile;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.Clusterer;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.Utils;

/**
 * Weka's command line for clusterers and classifiers, but a malformed row is an error, CSV is read
 * as the filter reads it, and a saved model is written whole and replaces no data.
 */
public final class EvaluationCommand {
  private EvaluationCommand() {}

  public static void run(Clusterer clusterer, String[] arguments) {
    Evaluator evaluator = served -> ClusterEvaluation.evaluateClusterer(clusterer, served);
    Commands.run(clusterer, () -> System.out.println(evaluate(arguments, evaluator)));
  }

  public static void run(Classifier classifier, String[] arguments) {
    Evaluator evaluator = served -> Evaluation.evaluateModel(classifier, served);
    Commands.run(
        classifier,
        () -> {
          requireOneTraining(arguments);
          System.out.println(evaluate(arguments, evaluator));
        });
  }

  /** One of Weka's evaluations, which reads the files that the arguments name. */
  interface Evaluator {
    String evaluate(String[] arguments) throws Exception;
  }

  /**
   * Checks the files, reads them, and evaluates. Weka's own loaders would hide a malformed row,
   * join two rows of CSV at an apostrophe, and give each file its own labels.
   */
  static String evaluate(String[] arguments, Evaluator evaluator) throws Exception {
    checkOutputs(arguments);
    List<String> flags =
        Stream.of("t", "T").filter(flag -> Utils.getOptionPos(flag, arguments) >= 0).toList();
    String classIndex = Utils.getOption("c", arguments.clone());
    List<Instances> tables =
        TableFiles.read(
            files(arguments, "t", "T"),
            width -> FilterCommand.classColumn(classIndex.isEmpty() ? "last" : classIndex, width),
            savedHeader(arguments),
            Remarks.PRINTED.warn());
    List<String> names = tables.stream().map(ReadTables::offer).toList();
    try (StagedFiles outputs = new StagedFiles()) {
      String[] served = arguments.clone();
      for (int t = 0; t < names.size(); t++) {
        served[Utils.getOptionPos(flags.get(t), arguments) + 1] = names.get(t);
      }
      for (String flag : List.of("d", "threshold-file")) {
        for (Path output : files(arguments, flag)) {
          served[Utils.getOptionPos(flag, arguments) + 1] = outputs.stage(output).toString();
        }
      }
      String report = evaluator.evaluate(served);
      outputs.commit();
      return report;
    } finally {
      names.forEach(ReadTables::withdraw);
    }
  }

  /** The training data's header, which Weka saves behind the scheme that -l names. */
  private static @Nullable Instances savedHeader(String[] arguments) throws Exception {
    String file = Utils.getOption("l", arguments.clone());
    if (file.isEmpty()
        || file.matches("(?is).*\\.(xml|koml)")
        || files(arguments, "t", "T").stream().noneMatch(TableFiles::isDelimited)) {
      return null;
    }
    try (InputStream bytes = Files.newInputStream(Path.of(file))) {
      Object[] saved =
          SerializationHelper.readAll(file.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes);
      return saved.length > 1 && saved[1] instanceof Instances header ? header : null;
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
