package cnsc.internal.cli;

import cnsc.Model;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Cell;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Choices;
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
          "CSV or TSV with a header, then a row's id and an attribute's name on each line. Numbers"
              + " from 1 serve where they cannot be taken for ids.")
  Path cellsFile = Path.of("");

  @Mixin Destination destination = new Destination();
  @Mixin Input input = new Input();

  private final Terminal terminal;

  PredictCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    UsedFiles.reading(input.file(), modelFile, cellsFile).writing(destination);
    Model model = SettingOptions.load(modelFile, spec);
    List<Cell> cells = Cell.read(cellsFile, terminal);
    List<Prediction.Answer> answers;
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      answers =
          new Prediction(model, cache, cells).answers(SettingOptions.value(spec, Setting.THREADS));
    }
    long guessed =
        answers.stream().filter(answer -> answer.basis() != Prediction.Basis.MODEL).count();
    if (guessed > 0) {
      terminal.tell(
          guessed
              + " of the "
              + cells.size()
              + " cells have an unknown row or attribute, and get a mean: the column basis says"
              + " which.");
    }
    destination.write(
        List.of("value"),
        List.of(
            new Attribute("row", true),
            new Attribute("attribute", true),
            new Attribute("basis", true)),
        terminal,
        writer -> {
          for (int t = 0; t < cells.size(); t++) {
            writer.write(
                new double[] {answers.get(t).value()},
                List.of(
                    cells.get(t).row(),
                    cells.get(t).attribute(),
                    Choices.word(answers.get(t).basis())),
                1);
          }
        });
    return 0;
  }
}
