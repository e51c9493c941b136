package cnsc.internal.cli.command;

import cnsc.Classifier;
import cnsc.Cnsc;
import cnsc.Drift;
import cnsc.Options;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.Rewriting;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code classify}. */
@Command(
    name = "classify",
    description =
        "With --class, learn to predict that column, and save the classifier. Without it, write"
            + " each row's prediction and probabilities.")
final class ClassifyCommand extends Subcommand {
  /** The options that the classifier chooses by itself, unless they are given. */
  private static final List<Setting<?>> CHOSEN =
      List.of(
          Setting.text("atoms", "N", "auto", "The largest number of atoms for one class."),
          Setting.text(
              "sparsity", "L", "auto", "The penalty on the codes where atoms are learned."),
          Setting.text("scale", "scale", "auto", "How the data is scaled, as in fit."));

  /** No row has more reasons, and each takes a column. */
  private static final int MOST_REASONS = 1000;

  private static final List<Setting<?>> OF_IMAGES =
      List.of(Setting.PATCH, Setting.IMAGE, Setting.POOL);

  private static final List<Setting<?>> SETTINGS =
      Stream.of(
              CHOSEN,
              ClassifierSettings.ALL,
              OF_IMAGES,
              List.<Setting<?>>of(
                  Roles.NOMINAL,
                  Setting.IDS,
                  Setting.TOTALS,
                  Setting.SEED,
                  Setting.ABSENT,
                  Setting.THREADS))
          .flatMap(List::stream)
          .toList();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description =
          "Where to save the classifier, or one that this command or Weka's -save-model saved.")
  Path modelFile = Path.of("");

  @Mixin ClassColumn target = new ClassColumn();

  @Option(
      names = "--overwrite",
      description = "Let the new classifier replace an existing --model.")
  boolean overwrite;

  @Option(
      names = "--explain",
      paramLabel = "N",
      description = "When predicting, also write each row's N strongest reasons.")
  int reasons;

  @Mixin Input input = new Input();
  @Mixin Destination destination = new Destination();

  ClassifyCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
    if (reasons < 0 || reasons > MOST_REASONS) {
      throw Refusal.format("--explain must be from 0 to %s, but is %s.", MOST_REASONS, reasons);
    }
    if (input.classes.isEmpty()) {
      predict();
    } else {
      learn();
    }
  }

  private void learn() throws IOException {
    if (input.classes.size() > 1) {
      throw new IllegalArgumentException(
          "One column is predicted: give --class once, and leave other columns out with"
              + " --columns.");
    }
    if (destination.isGiven() || reasons > 0) {
      throw new IllegalArgumentException(
          "With --class this learns, and writes no table: leave out --class to predict, or "
              + (reasons > 0 ? "--explain" : "--output")
              + " to learn.");
    }
    Options.Builder builder = options();
    // Options that contradict each other are refused before the file is read.
    builder.build();
    UsedFiles.reading(input.file).writing(modelFile, WholeFile.Kind.CLASSIFIER);
    if (!overwrite) {
      UsedFiles.requireNoModel(modelFile, "leave out --class to predict with it");
    }
    Options options;
    LabelledRows data;

    try (Cache cache = readToLearnClass(input)) {
      options = completed(builder, cache);
      String className = input.classes.iterator().next();
      int atoms = Setting.ATOMS.parse(given().getOrDefault(Setting.ATOMS.name(), "auto"));
      data = target.read(cache, className, atoms, value(Setting.THREADS));
    }
    if (data.unlabelled() > 0) {
      terminal.tell(
          "Rows that are left out because their class is missing: " + data.unlabelled() + ".");
    }
    LabelledRows.Kind settled = data.settle(target.kind);
    Classifier classifier =
        withProgress(
            "Candidates",
            progress ->
                switch (settled) {
                  case NUMBER -> Cnsc.classifier(data.rows(), data.numbers(), options, progress);
                  case LABEL ->
                      Cnsc.classifier(
                          data.rows(), data.labels(), data.classes(), options, progress);
                  case AUTO ->
                      Cnsc.classifierOfNumerals(
                          data.rows(), data.labels(), data.classes(), options, progress);
                });
    if (target.kind == LabelledRows.Kind.AUTO && data.target().isNumeric()) {
      terminal.tell(
          "The class is taken for a "
              + (classifier.classes().isEmpty() ? "number" : "label")
              + "; --class-as settles it.");
    }
    classifier.save(modelFile);
    classifier.toString().lines().forEach(terminal::tell);
  }

  /** Leaves out the options that are set to auto. */
  @Override
  Map<String, String> given() {
    Map<String, String> texts = super.given();
    CHOSEN.forEach(setting -> texts.remove(setting.name(), "auto"));
    return texts;
  }

  private void predict() throws IOException {
    if (!Files.exists(modelFile)
        || Stream.concat(CHOSEN.stream(), OF_IMAGES.stream()).anyMatch(this::isGiven)
        || overwrite
        || Stream.of(Roles.NOMINAL, Setting.IDS, Setting.TOTALS).anyMatch(this::isGiven)
        || target.kind != LabelledRows.Kind.AUTO) {
      throw new IllegalArgumentException(
          "To learn, name the column to predict with --class. To predict, give a --model that"
              + " exists, and no option of learning.");
    }
    UsedFiles.reading(input.file, modelFile).writing(destination);
    Classifier classifier = Classifier.load(modelFile);

    Wanted wanted = Wanted.by(classifier, value(Setting.ABSENT));
    try (Cache cache = input.read(wanted, terminal)) {
      cache.check(Drift.of(classifier), terminal::tell);
      new Rewriting(cache, destination.table(input, terminal))
          .classify(classifier, reasons, value(Setting.THREADS));
    }
  }
}
