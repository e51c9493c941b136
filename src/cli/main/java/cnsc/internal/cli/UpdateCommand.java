package cnsc.internal.cli;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code update}. */
@Command(
    name = "update",
    description = "Improve a model with more rows, and without the earlier ones.")
final class UpdateCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS = List.of(Setting.FORGET, Setting.ABSENT, Setting.THREADS);

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The model, which is replaced when the new one is complete.")
  Path modelFile = Path.of("");

  @Mixin Input input = new Input();

  private final Terminal terminal;

  UpdateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    double forget = SettingOptions.value(spec, Setting.FORGET);
    UsedFiles.reading(modelFile);
    UsedFiles.reading(input.file()).writing(modelFile, WholeFile.Kind.MODEL);
    WholeFile.Lock lock = WholeFile.lock(modelFile);
    try (lock) {
      update(forget);
    }
    return 0;
  }

  private void update(double forget) throws IOException {
    Model model = SettingOptions.load(modelFile, spec);
    try (Cache cache = input.read(Wanted.by(model), terminal);
        Terminal.Bar bar = terminal.bar("Iterations", -1)) {
      model =
          Cnsc.update(
              model,
              model.patches().isPresent()
                  ? CachedSource.imagesToFit(cache, terminal)
                  : CachedSource.rowsToFit(cache, terminal),
              forget,
              SettingOptions.value(spec, Setting.THREADS),
              iteration -> bar.step(1));
    }
    model.save(modelFile);
    model.overview().lines().forEach(terminal::tell);
  }
}
