package cnsc.internal.cli;

import cnsc.Emit;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.Wanted;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.data.Table;
import cnsc.internal.fit.Sample;
import cnsc.internal.fit.SourceFit;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.Summary;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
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
    description = "Learn atoms from a file of any length. With --output, write its codes too.")
final class FitCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS =
      Stream.concat(Setting.ALL.stream(), Stream.of(Sample.ROWS)).toList();

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the model.")
  Path modelFile = Path.of("");

  @Option(
      names = "--initial-atoms",
      paramLabel = "FILE",
      description = "Atoms to start from, one a row, as inspect writes them.")
  @Nullable Path initialAtoms;

  @Mixin Input input = new Input();
  @Mixin Destination codes = new Destination();

  private final Terminal terminal;

  FitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = SettingOptions.settings(spec, SETTINGS);
    int sampleRows = SettingOptions.value(spec, Sample.ROWS);
    Destination.requireWritable(modelFile, input.file());
    Destination.requireWritable(codes.file, input.file(), modelFile);
    Table start = initialAtoms == null ? null : Input.table(initialAtoms, terminal);
    int threads = settings.get(Setting.THREADS);
    try (Cache cache = input.read(Wanted.ALL, terminal)) {
      FittedModel model;
      try (Terminal.Bar bar = terminal.bar("Iterations", -1)) {
        model =
            SourceFit.run(
                new CachedSource(cache, threads, terminal),
                settings,
                sampleRows,
                start,
                (step, atoms, own) -> bar.step(1));
      }
      ModelFile.write(model, modelFile);
      Summary.overview(model).lines().forEach(terminal::tell);
      model.report().warnings().forEach(warning -> terminal.tell("Warning: " + warning));
      if (codes.file != null) {
        new Rewriting(cache, codes, terminal).encode(model.dictionary(), Emit.CODES, threads);
      }
    }
    return 0;
  }
}
