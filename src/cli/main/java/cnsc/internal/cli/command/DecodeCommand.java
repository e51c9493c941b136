package cnsc.internal.cli.command;

import static java.util.Objects.requireNonNullElse;

import cnsc.Absent;
import cnsc.Model;
import cnsc.Options.Scale;
import cnsc.Schema;
import cnsc.Units;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.Rewriting;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.spi.Choices;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command {@code decode}. */
@Command(
    name = "decode",
    description = "Write the rows that codes stand for. Their columns tell their units.")
final class DecodeCommand extends ModelCommand {

  @Mixin Destination destination = new Destination();
  @Mixin Input input = new Input();

  DecodeCommand(Terminal terminal) {
    super(terminal, List.of(Setting.UNITS, Setting.NAMES));
  }

  @Override
  void run() throws IOException {
    UsedFiles.reading(input.file, modelFile).writing(destination);
    Model saved = Model.load(modelFile);
    if (saved.patches().isPresent()) {
      throw new IllegalArgumentException(
          "Pooled codes cannot be decoded: run encode --emit rebuilt on the images.");
    }
    Model asked = saved.with(given());
    Map<List<String>, Units> spellings = CodeNames.all(saved);
    List<Schema> schemas =
        spellings.keySet().stream().map(names -> Schema.ofNumbers(saved.size(), names)).toList();
    Wanted codes = new Wanted(schemas, Absent.ERROR, Choices.Zeros.OBSERVED, null, null);
    try (Cache cache = input.read(codes, terminal)) {
      Units units =
          spellings.getOrDefault(cache.names(), requireNonNullElse(cache.units(), asked.units()));
      if (units != asked.units() && value(Setting.UNITS) != Units.AUTO) {
        throw Refusal.format(
            "The codes in '%s' say that they are %s, not %s: leave out --units, or encode the rows"
                + " again.",
            input.file, units, asked.units());
      }
      Model model = saved.with(units);
      requireRowsInCodes(model);
      new Rewriting(cache, destination.table(input, terminal)).decode(model);
    }
  }

  /**
   * Refuses to decode codes that lack their rows' sizes, unless the user chose to drop the sizes.
   */
  private void requireRowsInCodes(Model model) {
    boolean shares = model.units() == Units.SHARES;
    boolean dropsLengths =
        model.units() == Units.LENGTHS
            && Set.of(Scale.ROWS, Scale.LOG_ROWS, Scale.TFIDF).contains(model.scale());
    boolean dropsScale = shares && !Choices.as(Choices.Scale.class, model.scale()).isLinear();
    boolean chosenByAuto = Scale.AUTO.toString().equals(model.options().get(Setting.SCALE.name()));
    if (chosenByAuto && (dropsLengths || dropsScale)) {
      throw Refusal.format(
          "Under the scale %s, which the fit chose, %s do not hold enough to give the rows back:"
              + " run encode --emit rebuilt on the data.",
          model.scale(), model.units());
    }
    if (shares) {
      terminal.tell("Shares do not hold a row's total, so each row is decoded with the total 1.");
    } else if (dropsLengths) {
      terminal.tell(
          "The scale %s drops a row's length, so all rows are decoded at one length."
              .formatted(model.scale()));
    }
  }
}
