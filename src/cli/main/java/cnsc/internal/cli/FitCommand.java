package cnsc.internal.cli;

import cnsc.Cnsc;
import cnsc.Emit;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.SmallTable;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code fit}. */
@Command(
    name = "fit",
    description =
        "Learn atoms from a file of any length. Write the model and the codes, or else print the"
            + " summary.")
final class FitCommand implements Callable<Integer> {

  static final List<Setting<?>> SETTINGS =
      Stream.concat(
              Setting.IN_PASSES.stream(),
              Stream.of(Setting.DICTIONARY, Outputs.EMIT, Outputs.COSINE, Outputs.INTERVALS))
          .toList();

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(names = "--model", paramLabel = "FILE", description = "Where to write the model.")
  @Nullable Path modelFile;

  @Option(
      names = "--initial-atoms",
      paramLabel = "FILE",
      description = "Atoms to start from, one a row, as inspect writes them.")
  @Nullable Path initialAtoms;

  @Mixin Input input = new Input();
  @Mixin Destination codes = new Destination();
  @Mixin PictureOutput pictures = new PictureOutput();

  private final Terminal terminal;

  FitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Options.Builder options = SettingOptions.options(spec, Setting.IN_PASSES);
    String known = SettingOptions.value(spec, Setting.DICTIONARY);
    Path dictionary = known.isEmpty() ? null : Path.of(known);
    Emit emit = SettingOptions.value(spec, Outputs.EMIT);
    CodeColumns columns = SettingOptions.codeColumns(spec).requireSuit(emit);
    boolean writes = codes.file != null || pictures.replaces(codes);
    if (emit != Emit.CODES && !writes) {
      throw new IllegalArgumentException(
          "The option --emit says what to write: give an --output too.");
    }
    pictures.requireWritable(
        UsedFiles.reading(input.file(), initialAtoms, dictionary)
            .writing(modelFile, WholeFile.Kind.MODEL),
        codes,
        emit);
    if (initialAtoms != null) {
      options.startFrom(SmallTable.read(initialAtoms, terminal).rows());
    }
    if (dictionary != null) {
      options.dictionary(SmallTable.read(dictionary, terminal).atoms());
    }
    // Options that do not go together are refused before the file is read.
    options.build();
    try (Cache cache = input.read(SettingOptions.wanted(spec), terminal)) {
      pictures.requireSuit(cache, codes, emit);
      Model model = fit(cache, options);
      if (modelFile != null) {
        model.save(modelFile);
      } else if (!writes) {
        terminal.print(model.summary(SettingOptions::spell));
        return 0;
      }
      model.overview().lines().forEach(terminal::tell);
      model
          .warnings(SettingOptions::spell)
          .forEach(warning -> terminal.tell("Warning: " + warning));
      int threads = SettingOptions.value(spec, Setting.THREADS);
      if (pictures.replaces(codes)) {
        pictures.write(model, cache, codes, threads, terminal);
      } else if (writes) {
        new Rewriting(cache, codes, terminal)
            .encode(model, model.codeNames(), emit, columns, threads);
      }
    }
    return 0;
  }

  private Model fit(Cache cache, Options.Builder options) throws IOException {
    Options suiting = SettingOptions.suiting(cache, SettingOptions.withImage(spec, cache, options));
    boolean patches = SettingOptions.value(spec, Setting.PATCH) > 0;
    if (codes.file != null && !patches) {
      cache.keepCodes();
    }
    Rows rows =
        patches
            ? CachedSource.imagesToFit(cache, terminal)
            : CachedSource.rowsToFit(cache, terminal);
    try (Terminal.Bar bar = terminal.bar("Iterations", -1)) {
      return Cnsc.fit(rows, suiting, iteration -> bar.step(1));
    }
  }
}
