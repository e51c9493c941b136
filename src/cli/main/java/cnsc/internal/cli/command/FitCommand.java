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
      Stream.concat(
              Setting.IN_PASSES.stream(),
              Stream.of(
                  NOMINAL, Setting.DICTIONARY, Outputs.EMIT, Outputs.COSINE, Outputs.INTERVALS))
          .toList();

  @Option(names = "--model", paramLabel = "FILE", description = "Where to write the model.")
  @Nullable Path modelFile;

  @Option(
      names = "--initial-atoms",
      paramLabel = "FILE",
      description = "Atoms to start from, one a row, as inspect writes them.")
  @Nullable Path initialAtoms;

  @Mixin Input input = new Input();
  @Mixin EncodedOutput output = new EncodedOutput();

  FitCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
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
      if (modelFile != null) {
        model.save(modelFile);
      } else if (!output.isGiven()) {
        terminal.print(model.summary(Subcommand::spell));
        return;
      }
      report(model.overview(), model);
      if (output.isGiven()) {
        Coding coding = new Coding(model, model.codeNames(), columns, emit, value(Setting.THREADS));
        output.write(coding, cache, input, terminal);
      }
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
