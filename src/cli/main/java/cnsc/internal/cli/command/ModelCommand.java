package cnsc.internal.cli.command;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Setting;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** A command that applies a saved model to a data file. */
abstract class ModelCommand extends Subcommand {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "A model that any host saved.")
  Path modelFile = Path.of("");

  ModelCommand(Terminal terminal, List<Setting<?>> settings) {
    super(terminal, settings);
  }
}
