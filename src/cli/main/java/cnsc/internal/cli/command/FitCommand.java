package cnsc.internal.cli.command;

import cnsc.Cnsc;
import cnsc.Emit;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.SmallTable;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Coding;
import cnsc.internal.cli.write.EncodedOutput;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code fit}. */
@Command(
    name = "fit",
    description =
        "Learn atoms from a file of any length. Write the model and the codes, or else print the"
            + " summary.")
final class FitCommand extends Subcommand {

  private static final List<Setting<?>> SETTINGS =
      Stream.of(
              Setting.IN_PASSES,
              List.<Setting<?>>of(
                  NOMINAL, Setting.DICTIONARY, Outputs.EMIT, Outputs.COSINE, Outputs.INTERVALS),
              ClassifierSettings.ALL)
          .flatMap(List::stream)
          .toList();

  /** The settings that a fit by class takes, beside its classifier's. */
  private static final List<Setting<?>> BY_CLASS =
      List.of(
          Setting.ATOMS,
          Setting.SPARSITY,
          Setting.SCALE,
          Setting.SEED,
          Setting.THREADS,
          NOMINAL,
          Setting.IDS,
          Setting.TOTALS,
          Setting.PATCH,
          Setting.IMAGE,
          Setting.POOL,
          Setting.NAMES);

  @Option(names = "--model", paramLabel = "FILE", description = "Where to write the model.")
  @Nullable Path modelFile;

  @Option(
      names = "--initial-atoms",
      paramLabel = "FILE",
      description = "Atoms to start from, one a row, as inspect writes them.")
  @Nullable Path initialAtoms;

  @Option(
      names = "--by-class",
      paramLabel = "NAME",
      description =
          "Learn a few atoms for each label of this column, or for each range of its numbers. The"
              + " codes of --output are then held out, so that a learner can be trained on them."
              + " --atoms counts those of one class, and --compare, --gamma and --ridge set the"
              + " classifier that weighs the classes. All rows are held in memory.")
  @Nullable String className;

  @Mixin ClassColumn target = new ClassColumn();
  @Mixin Input input = new Input();
  @Mixin EncodedOutput output = new EncodedOutput();

  FitCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
    if (className != null) {
      runByClass(className);
      return;
    }
    if (ClassifierSettings.ALL.stream().anyMatch(this::isGiven)
        || target.kind != LabelledRows.Kind.AUTO
        || !target.sureLabels.isEmpty()) {
      throw new Refusal(
          "--class-as, --label, --compare, --gamma and --ridge are for a fit by class: give"
              + " --by-class, or leave them out.");
    }
    Options.Builder options = options();
    String known = value(Setting.DICTIONARY);
    Path dictionary = known.isEmpty() ? null : Path.of(known);
    Emit emit = value(Outputs.EMIT);
    CodeColumns columns =
        new CodeColumns(value(Outputs.COSINE), value(Outputs.INTERVALS)).requireSuit(emit);
    if (emit != Emit.CODES && !output.isGiven()) {
      throw new IllegalArgumentException(
          "The option --emit says what to write: give an --output too.");
    }
    output.requireWritable(
        UsedFiles.reading(input.file, initialAtoms, dictionary)
            .writing(modelFile, WholeFile.Kind.MODEL),
        emit);
    if (initialAtoms != null) {
      options.startFrom(SmallTable.read(initialAtoms, terminal).rows());
    }
    if (dictionary != null) {
      options.dictionary(SmallTable.read(dictionary, terminal).atoms());
    }
    try (Cache cache = readToFit(input, options)) {
      output.requireSuit(cache, emit);
      Model model = fit(cache, completed(options, cache));
      deliver(new Coding(model, model.codeNames(), columns, emit, value(Setting.THREADS)), cache);
    }
  }

  private void runByClass(String name) throws IOException {
    for (Setting<?> setting : SETTINGS) {
      if (isGiven(setting)
          && !BY_CLASS.contains(setting)
          && !ClassifierSettings.ALL.contains(setting)) {
        throw Refusal.format("The option %s does not go with --by-class: leave it out.", setting);
      }
    }
    if (initialAtoms != null) {
      throw new Refusal("The option --initial-atoms does not go with --by-class: leave it out.");
    }
    Options.Builder builder = options();
    // Options that contradict each other are refused before the file is read.
    builder.build();
    output.requireWritable(
        UsedFiles.reading(input.file).writing(modelFile, WholeFile.Kind.MODEL), Emit.CODES);
    input.classes.add(name);
    try (Cache cache = readToLearnClass(input)) {
      Options options = completed(builder, cache);
      LabelledRows data = target.read(cache, name, 0, value(Setting.THREADS));
      LabelledRows.Kind kind = data.settle(target.kind);
      deliver(
          Coding.of(
              withProgress(
                  "Candidates",
                  progress ->
                      switch (kind) {
                        case NUMBER ->
                            Cnsc.fitByClass(data.rows(), data.numbers(), options, progress);
                        case LABEL ->
                            Cnsc.fitByClass(
                                data.rows(), data.labels(), data.classes(), options, progress);
                        case AUTO ->
                            Cnsc.fitByClassOfNumerals(
                                data.rows(), data.labels(), data.classes(), options, progress);
                      })),
          cache);
    }
  }

  /** Writes the model and the table that were asked for, or else prints the summary. */
  private void deliver(Coding coding, Cache cache) throws IOException {
    Model model = coding.model();
    if (modelFile != null) {
      model.save(modelFile);
    } else if (!output.isGiven()) {
      terminal.print(model.summary(Subcommand::spell));
      return;
    }
    report(model.overview(), model);
    if (output.isGiven()) {
      output.write(coding, cache, input, terminal);
    }
  }

  private Model fit(Cache cache, Options options) throws IOException {
    boolean patches = value(Setting.PATCH) > 0;
    if (output.isGiven() && !patches) {
      cache.keepCodes();
    }
    Rows rows = CachedSource.rowsToFit(cache, patches, terminal);
    return withProgress("Iterations", progress -> Cnsc.fit(rows, options, progress));
  }
}
