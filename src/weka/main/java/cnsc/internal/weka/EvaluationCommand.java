package cnsc.internal.weka;

import cnsc.internal.files.TableFiles;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.DensityBasedClusterer;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

/**
 * Weka's command line for clusterers and classifiers, but a malformed row is an error, CSV is read
 * as the filter reads it, and a saved model is written whole and replaces no data.
 */
public final class EvaluationCommand {
  private static final String XML_NAME = "(?is).*\\.(xml|koml)";
  private static final Setting<Integer> FOLDS = Setting.whole("folds", "x", 10, 2, "", "");

  private EvaluationCommand() {}

  public static void run(DensityBasedClusterer clusterer, String[] arguments) {
    Evaluator evaluator =
        served ->
            has(served, "x")
                ? crossValidate(clusterer, served)
                : ClusterEvaluation.evaluateClusterer(clusterer, served);
    Commands.run(
        clusterer, () -> System.out.println(evaluate(arguments, clusterer.getClass(), evaluator)));
  }

  public static void run(Classifier classifier, String[] arguments) {
    Evaluator evaluator = served -> Evaluation.evaluateModel(classifier, served);
    Commands.run(
        classifier,
        () -> {
          requireOneTraining(arguments);
          System.out.println(evaluate(arguments, classifier.getClass(), evaluator));
        });
  }

  /**
   * Does what Weka's -x does, with the same folds. Weka would look the clusterer up by its name,
   * outside the package's class loader.
   */
  private static String crossValidate(DensityBasedClusterer clusterer, String[] arguments)
      throws Exception {
    int folds = OptionList.parse(FOLDS, Utils.getOption("x", arguments));
    for (String flag : List.of("T", "l", "c", "p")) {
      if (has(arguments, flag)) {
        throw Refusal.format(
            "The option -x cross-validates the log likelihood on -t: leave out -x or -%s.", flag);
      }
    }
    String file = Utils.getOption("t", arguments.clone());
    String seed = Utils.getOption("s", arguments.clone());
    String report = ClusterEvaluation.evaluateClusterer(clusterer, arguments);
    Random random = new Random(seed.isEmpty() ? 1 : Integer.parseInt(seed));
    Instances data = DataSource.read(file);
    data.randomize(random);
    double mean = ClusterEvaluation.crossValidateModel(clusterer, data, folds, random);
    return report
        + ("\n" + folds + " fold CV Log Likelihood: " + Utils.doubleToString(mean, 6, 4) + "\n");
  }

  /** One of Weka's evaluations, which reads the files that the arguments name. */
  interface Evaluator {
    String evaluate(String[] arguments) throws Exception;
  }

  /**
   * Checks the files, reads them, and evaluates. Weka's own loaders would hide a malformed row,
   * join two rows of CSV at an apostrophe, and give each file its own labels.
   */
  static String evaluate(String[] arguments, Class<?> scheme, Evaluator evaluator)
      throws Exception {
    checkOutputs(arguments);
    List<String> flags = Stream.of("t", "T").filter(flag -> has(arguments, flag)).toList();
    Instances saved = savedHeader(arguments, scheme);
    String classIndex = Utils.getOption("c", arguments.clone());
    List<Instances> tables =
        TableFiles.read(
            files(arguments, "t", "T"),
            width -> FilterCommand.classColumn(classIndex.isEmpty() ? "last" : classIndex, width),
            files(arguments, "t", "T").stream().anyMatch(TableFiles::isDelimited) ? saved : null,
            Remarks.PRINTED.warn());
    if (tables.size() == 2) {
      String file = Utils.getOption("T", arguments.clone());
      SecondFile.requireAttributes(tables.get(0), tables.get(1), file);
    }
    for (Instances table : tables) {
      SecondFile.respell(saved == null ? tables.get(0) : saved, table);
    }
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

  /** Checks the file of -l, and returns the training data's header if it holds one. */
  private static @Nullable Instances savedHeader(String[] arguments, Class<?> scheme)
      throws Exception {
    String file = Utils.getOption("l", arguments.clone());
    return file.isEmpty() || file.matches(XML_NAME)
        ? null
        : SerialisedScheme.header(Path.of(file), scheme);
  }

  /**
   * Under folds or a split, a saved classifier would be replaced by a fold's, and a loaded one
   * would be tested on rows that it may have learned.
   */
  private static void requireOneTraining(String[] arguments) throws Exception {
    boolean folds = !has(arguments, "T") && !has(arguments, "no-cv");
    for (String flag : List.of("save-model", "load-model")) {
      if ((folds || has(arguments, "split-percentage")) && !files(arguments, flag).isEmpty()) {
        throw Refusal.format(
            "The option -%s stands for one classifier, but a fold or a split needs its own: give"
                + " -no-cv or a test file (-T), and no split.",
            flag);
      }
    }
  }

  private static boolean has(String[] arguments, String flag) {
    return Utils.getOptionPos(flag, arguments) >= 0;
  }

  private static void checkOutputs(String[] arguments) throws Exception {
    for (Path model : files(arguments, "d")) {
      WholeFile.requireWritable(
          model,
          files(arguments, "t", "T", "m", "threshold-file", "save-model").toArray(Path[]::new));
      boolean text = model.toString().matches(XML_NAME);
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
