package cnsc.internal.cli;

import cnsc.Model;
import cnsc.Options.Scale;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.Wanted;
import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code decode}. */
@Command(
    name = "decode",
    description = "Write the rows that the codes in atom1, atom2 and so on stand for.")
final class DecodeCommand implements Callable<Integer> {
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
    Model model = Model.load(modelFile);
    if (Set.of(Scale.ROWS, Scale.LOG_ROWS, Scale.TFIDF).contains(model.scale())) {
      terminal.tell(
          "Warning: this model scales rows, and codes do not hold their lengths: encode with --emit"
              + " rebuilt to keep them.");
    }
    try (Cache cache = input.read(new Wanted(model.atomNames(), model.size()), terminal)) {
      new Rewriting(cache, destination, terminal).decode(model);
    }
    return 0;
  }
}
