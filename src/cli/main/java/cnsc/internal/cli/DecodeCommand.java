package cnsc.internal.cli;

import cnsc.Model;
import cnsc.Options.Scale;
import cnsc.Units;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.Wanted;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.Choices;
import cnsc.internal.host.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code decode}. */
@Command(
    name = "decode",
    description =
        "Write the rows that codes stand for. Give the --units and --names that encode had.")
final class DecodeCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS = List.of(Setting.UNITS, Setting.NAMES);

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "The model that gave the codes.")
  Path modelFile = Path.of("");

  @Mixin Destination destination = new Destination();
  @Mixin Input input = new Input();

  private final Terminal terminal;

  DecodeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Destination.requireWritable(destination.file, input.file(), modelFile);
    Model model = SettingOptions.load(modelFile, spec);
    if (model.units() == Units.SHARES) {
      terminal.tell("Shares do not hold a row's total, so each row is decoded with the total 1.");
    } else if (model.units() == Units.LENGTHS
        && Set.of(Scale.ROWS, Scale.LOG_ROWS, Scale.TFIDF).contains(model.scale())) {
      terminal.tell(
          "Warning: this model scales rows, and codes do not hold their lengths: encode with --emit"
              + " rebuilt to keep them.");
    }
    try (Cache cache =
        input.read(new Wanted(model.atomNames(), model.size(), Choices.Absent.ERROR), terminal)) {
      new Rewriting(cache, destination, terminal).decode(model);
    }
    return 0;
  }
}
