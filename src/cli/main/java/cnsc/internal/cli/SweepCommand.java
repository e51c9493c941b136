package cnsc.internal.cli;

import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.Wanted;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.fit.AtomSweep;
import cnsc.internal.fit.Sample;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code sweep}. */
@Command(
    name = "sweep",
    description = "Score several numbers of atoms on held-out values, and name the best.")
final class SweepCommand implements Callable<Integer> {
  static final List<Setting<?>> SETTINGS =
      FitCommand.SETTINGS.stream()
          .filter(setting -> setting != Setting.ATOMS && setting != Setting.FIXED)
          .toList();

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--atoms",
      paramLabel = "LIST",
      description = "The numbers to try. Default: ${DEFAULT-VALUE}.")
  String list = AtomSweep.USUAL_CANDIDATES;

  @Mixin Input input = new Input();

  private final Terminal terminal;

  SweepCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    int[] candidates = AtomSweep.candidates(list);
    Settings settings =
        SettingOptions.settings(spec, SETTINGS)
            .with(Setting.ATOMS, candidates[candidates.length - 1]);
    SortedMap<Integer, Double> errors = new TreeMap<>();
    try (Cache cache = input.read(Wanted.ALL, terminal);
        Terminal.Bar bar = terminal.bar("Fits", candidates.length)) {
      AtomSweep sweep =
          new AtomSweep(
              Sample.draw(
                      new CachedSource(cache, 1, terminal),
                      settings,
                      SettingOptions.value(spec, Sample.ROWS))
                  .rows(),
              settings);
      for (int atoms : candidates) {
        errors.put(atoms, sweep.error(atoms));
        bar.step(1);
      }
    }
    terminal.print(
        errors.entrySet().stream()
            .map(error -> error.getKey() + "," + error.getValue() + "\n")
            .collect(Collectors.joining("", "atoms,error\n", "")));
    terminal.tell(AtomSweep.verdict(errors) + ".");
    return 0;
  }
}
