package cnsc.internal.cli.command;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command {@code update}. */
@Command(
    name = "update",
    description =
        "Improve a model with more rows, and without the earlier ones, and replace its file.")
final class UpdateCommand extends ModelCommand {

  @Mixin Input input = new Input();

  UpdateCommand(Terminal terminal) {
    super(terminal, List.of(Setting.FORGET, Setting.ABSENT, Setting.THREADS));
  }

  @Override
  void run() throws IOException {
    double forget = value(Setting.FORGET);
    UsedFiles.reading(modelFile);
    UsedFiles.reading(input.file).writing(modelFile, WholeFile.Kind.MODEL);
    WholeFile.Lock lock = WholeFile.lock(modelFile);
    try (lock) {
      update(Model.load(modelFile).with(given()), forget);
    }
  }

  private void update(Model model, double forget) throws IOException {
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      Rows rows = CachedSource.rowsToFit(cache, model.patches().isPresent(), terminal);
      int threads = value(Setting.THREADS);
      Model updated =
          withProgress(
              "Iterations", progress -> Cnsc.update(model, rows, forget, threads, progress));
      updated.save(modelFile);
      updated.overview().lines().forEach(terminal::tell);
    }
  }
}
