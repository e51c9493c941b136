package cnsc.internal.cli;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Progress;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code classify}. */
@Command(
    name = "classify",
    description =
        "With --class, learn to predict that column, and save the classifier. Without it, write"
            + " each row's prediction and probabilities.")
final class ClassifyCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS =
      List.of(
          Setting.PATCH,
          Setting.IMAGE,
          Setting.POOL,
          Setting.SEED,
          Setting.ABSENT,
          Setting.THREADS);

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description =
          "Where to save the classifier, or one that this command or Weka's -save-model saved.")
  Path modelFile = Path.of("");

  @Option(
      names = "--class-as",
      description =
          "label, number or auto, which takes a few whole numbers that repeat for labels. Default:"
              + " auto.")
  LabelledRows.Kind kind = LabelledRows.Kind.AUTO;

  @Option(
      names = "--atoms",
      paramLabel = "NUMBER",
      description = "The most atoms for a class. By default the classifier chooses.")
  @Nullable String atoms;

  @Option(
      names = "--sparsity",
      paramLabel = "NUMBER",
      description =
          "The penalty on the codes where atoms are learned. By default the classifier chooses.")
  @Nullable String sparsity;

  @Option(
      names = "--scale",
      paramLabel = "TEXT",
      description = "What to scale first, as in fit. By default the classifier chooses.")
  @Nullable String scale;

  @Mixin Input input = new Input();
  @Mixin Destination destination = new Destination();
  private final Terminal terminal;

  ClassifyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (input.classes().isEmpty()) {
      predict();
    } else {
      learn();
    }
    return 0;
  }

  private void learn() throws IOException {
    if (input.classes().size() > 1) {
      throw new IllegalArgumentException(
          "One column is predicted: give --class once, and leave other columns out with"
              + " --columns.");
    }
    // A --class that slipped into a prediction would otherwise replace the classifier.
    if (destination.file != null || destination.format != null) {
      throw new IllegalArgumentException(
          "With --class this learns, and writes no table: leave out --class to predict, or --output"
              + " to learn.");
    }
    Options.Builder builder =
        SettingOptions.options(
                spec,
                List.of(Setting.PATCH, Setting.IMAGE, Setting.POOL, Setting.SEED, Setting.THREADS))
            .set(chosen());
    Options options = builder.build();
    UsedFiles.reading(input.file()).writing(modelFile, WholeFile.Kind.CLASSIFIER);
    LabelledRows data;
    try (Cache cache = input.read(Wanted.all(Choices.Zeros.OBSERVED), terminal)) {
      options = SettingOptions.withImage(spec, cache, builder).build();
      data = LabelledRows.read(cache, input.classes().iterator().next());
    }
    boolean number = data.isNumber(kind);
    if (kind == LabelledRows.Kind.AUTO && data.target().isNumeric()) {
      terminal.tell(
          "The class is taken for a " + (number ? "number" : "label") + "; --class-as settles it.");
    }
    cnsc.Classifier classifier;
    try (Terminal.Bar bar = terminal.bar("Candidates", -1)) {
      Progress progress = candidate -> bar.step(1);
      classifier =
          number
              ? Cnsc.classifier(data.rows(), data.numbers(), options, progress)
              : Cnsc.classifier(data.rows(), data.labels(), data.classes(), options, progress);
    }
    classifier.save(modelFile);
    classifier.toString().lines().forEach(terminal::tell);
  }

  /** The options that are not left to the classifier. */
  private Map<String, String> chosen() {
    Map<String, String> texts = new HashMap<>();
    Optional.ofNullable(atoms).ifPresent(text -> texts.put(Setting.ATOMS.name(), text));
    Optional.ofNullable(sparsity).ifPresent(text -> texts.put(Setting.SPARSITY.name(), text));
    Optional.ofNullable(scale).ifPresent(text -> texts.put(Setting.SCALE.name(), text));
    texts.values().removeIf("auto"::equals);
    return texts;
  }

  private void predict() throws IOException {
    if (!Files.exists(modelFile)
        || !chosen().isEmpty()
        || Stream.of(Setting.PATCH, Setting.IMAGE, Setting.POOL)
            .anyMatch(setting -> SettingOptions.isTyped(spec, setting))
        || kind != LabelledRows.Kind.AUTO) {
      throw new IllegalArgumentException(
          "To learn, name the column to predict with --class. To predict, give a --model that"
              + " exists, and no option of learning.");
    }
    UsedFiles.reading(input.file(), modelFile).writing(destination);
    cnsc.Classifier classifier = cnsc.Classifier.load(modelFile);
    List<String> names = classifier.attributeNames();
    Wanted wanted =
        new Wanted(
            names.isEmpty() ? List.of() : List.of(names),
            classifier.attributes(),
            SettingOptions.value(spec, Setting.ABSENT),
            Choices.Zeros.OBSERVED,
            true,
            classifier.patches().orElse(null));
    try (Cache cache = input.read(wanted, terminal)) {
      new Rewriting(cache, destination, terminal)
          .classify(classifier, SettingOptions.value(spec, Setting.THREADS));
    }
  }
}
