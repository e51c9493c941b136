package cnsc.internal.cli.command;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Sweep;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.NumberList;
import cnsc.spi.Setting;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code sweep}. */
@Command(
    name = "sweep",
    description = "Score several numbers of atoms on held-out values, and name the best.")
final class SweepCommand extends Subcommand {
  private static final List<Setting<?>> SETTINGS =
      Stream.concat(Setting.IN_PASSES.stream(), Stream.of(NOMINAL))
          .filter(
              setting ->
                  !setting.equals(Setting.ATOMS)
                      && !Setting.OF_GIVEN_ATOMS.contains(setting)
                      && !Setting.OF_OUTPUT.contains(setting))
          .toList();

  @Option(
      names = "--atoms",
      paramLabel = "LIST",
      description =
          "The numbers to try, such as 2-8,10. By default it goes up from 1 until more gain"
              + " nothing.")
  String list = "";

  @Mixin Input input = new Input();

  SweepCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
    int[] candidates = NumberList.ofAtoms(list);
    Options.Builder options = options();
    UsedFiles.reading(input.file);
    Sweep sweep;
    try (Cache cache = readToFit(input, options);
        Terminal.Bar bar = terminal.bar("Fits", candidates.length == 0 ? -1 : candidates.length)) {

      sweep =
          Cnsc.sweep(
              CachedSource.rowsToFit(cache, terminal),
              completed(options, cache),
              soFar -> bar.step(1),
              candidates);
    }
    terminal.print(
        sweep.errors().entrySet().stream()
            .map(error -> error.getKey() + "," + error.getValue() + "\n")
            .collect(Collectors.joining("", "atoms,error\n", "")));
    sweep.guesses().forEach(guess -> terminal.tell("Guessed: " + guess + "."));
    sweep.table().forEach(terminal::tell);
    terminal.tell(sweep + ".");
  }
}
