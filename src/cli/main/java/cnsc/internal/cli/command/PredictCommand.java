package cnsc.internal.cli.command;

import cnsc.Model;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.predict.Prediction;
import cnsc.internal.cli.read.Cell;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.TableOutput;
import cnsc.internal.cli.write.TableRow;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code predict}. */
@Command(
    name = "predict",
    description = "Write the rebuilt values of chosen cells, such as ratings that are not given.")
final class PredictCommand extends ModelCommand {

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

  PredictCommand(Terminal terminal) {
    super(terminal, List.of(Setting.ABSENT, Setting.THREADS));
  }

  @Override
  void run() throws IOException {
    UsedFiles.reading(input.file, modelFile, cellsFile).writing(destination);
    Model model = Model.load(modelFile).with(given());
    List<Cell> cells = Cell.read(cellsFile, terminal);
    List<Prediction.Answer> answers;
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      answers = new Prediction(model, cache, cells).answers(value(Setting.THREADS));
    }
    long guessed =
        answers.stream().filter(answer -> answer.basis() != Prediction.Basis.MODEL).count();
    if (guessed > 0) {
      terminal.tell(
          "%s of the %s cells have an unknown row or attribute, and get a mean: the column basis says which."
              .formatted(guessed, cells.size()));
    }
    destination
        .table(input, terminal)
        .write(
            List.of("value"),
            TableOutput.texts("row", "attribute", "basis"),
            IntStream.range(0, cells.size()).mapToObj(t -> row(cells.get(t), answers.get(t))));
  }

  private static TableRow row(Cell cell, Prediction.Answer answer) {
    return TableRow.of(answer.value(), cell.row(), cell.attribute(), Choices.word(answer.basis()));
  }
}
