package cnsc.internal.cli;

import cnsc.Emit;
import cnsc.Model;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code encode}. */
@Command(
    name = "encode",
    description = "Write each row's code, then its columns that are not coded.")
final class EncodeCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS =
      List.of(
          Outputs.EMIT,
          Setting.UNITS,
          Setting.NAMES,
          Outputs.COSINE,
          Outputs.INTERVALS,
          Setting.ABSENT,
          Setting.THREADS);

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "A model that any host saved.")
  Path modelFile = Path.of("");

  @Mixin Destination destination = new Destination();
  @Mixin PictureOutput pictures = new PictureOutput();
  @Mixin Input input = new Input();

  private final Terminal terminal;

  EncodeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Emit emit = SettingOptions.value(spec, Outputs.EMIT);
    int threads = SettingOptions.value(spec, Setting.THREADS);
    pictures.requireWritable(UsedFiles.reading(input.file(), modelFile), destination, emit);
    Model saved = Model.load(modelFile);
    Model model = SettingOptions.withOutput(saved, spec);
    List<String> codeNames = CodeNames.of(model.codeNames(), model.units(), saved);
    CodeColumns columns = SettingOptions.codeColumns(spec).requireSuit(emit);
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      pictures.requireSuit(cache, destination, emit);
      if (pictures.replaces(destination)) {
        pictures.write(model, cache, destination, threads, terminal);
      } else {
        new Rewriting(cache, destination, terminal)
            .encode(model, codeNames, emit, columns, threads);
      }
    }
    return 0;
  }
}
