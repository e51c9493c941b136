package cnsc.internal.cli;

import cnsc.Model;
import cnsc.internal.cli.read.Cache;
import cnsc.internal.cli.read.Cell;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.read.Wanted;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weka.core.Attribute;

/** The command {@code predict}. */
@Command(
    name = "predict",
    description = "Write the rebuilt values of chosen cells, such as ratings that are not given.")
final class PredictCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "A model that any host saved.")
  Path modelFile = Path.of("");

  @Option(
      names = "--cells",
      required = true,
      paramLabel = "FILE",
      description =
          "CSV or TSV with a header, then a row and an attribute on each line. A row is its name in"
              + " the first column that passes through, or its number from 1; an attribute is its"
              + " name or number.")
  Path cellsFile = Path.of("");

  @Mixin Destination destination = new Destination();
  @Mixin Input input = new Input();

  private final Terminal terminal;

  PredictCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Destination.requireWritable(destination.file, input.file(), modelFile, cellsFile);
    Model model = SettingOptions.load(modelFile, spec);
    List<Cell> cells = Cell.read(cellsFile, terminal);
    double[] values;
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      values = new Prediction(model, cells).of(cache, SettingOptions.value(spec, Setting.THREADS));
    }
    long unknown = Arrays.stream(values).filter(Double::isNaN).count();
    if (unknown > 0) {
      terminal.tell(
          "Warning: "
              + unknown
              + " cells stay missing, as the model never saw their attribute or the data lacks"
              + " their row.");
    }
    destination.write(
        List.of("value"),
        List.of(new Attribute("row", true), new Attribute("attribute", true)),
        terminal,
        writer -> {
          for (int t = 0; t < values.length; t++) {
            writer.write(
                new double[] {values[t]}, List.of(cells.get(t).row(), cells.get(t).attribute()), 1);
          }
        });
    return 0;
  }
}
