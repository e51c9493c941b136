package cnsc.internal.cli.command;

import cnsc.Drift;
import cnsc.Emit;
import cnsc.Model;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Coding;
import cnsc.internal.cli.write.EncodedOutput;
import cnsc.internal.cli.write.UsedFiles;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Setting;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command {@code encode}. */
@Command(
    name = "encode",
    description = "Write each row's code, then its columns that are not coded.")
final class EncodeCommand extends ModelCommand {
  private static final List<Setting<?>> SETTINGS =
      List.of(
          Outputs.EMIT,
          Setting.UNITS,
          Setting.NAMES,
          Outputs.COSINE,
          Outputs.INTERVALS,
          Setting.ABSENT,
          Setting.NOISE,
          Setting.THREADS);

  @Mixin EncodedOutput output = new EncodedOutput();
  @Mixin Input input = new Input();

  EncodeCommand(Terminal terminal) {
    super(terminal, SETTINGS);
  }

  @Override
  void run() throws IOException {
    Emit emit = value(Outputs.EMIT);
    output.requireWritable(UsedFiles.reading(input.file, modelFile), emit);
    Model saved = Model.load(modelFile);
    Model model = saved.with(given());
    List<String> codeNames = CodeNames.of(model.codeNames(), model.units(), saved);
    CodeColumns columns =
        new CodeColumns(value(Outputs.COSINE), value(Outputs.INTERVALS)).requireSuit(emit);
    try (Cache cache = input.read(Wanted.by(model), terminal)) {
      output.requireSuit(cache, emit);
      Coding coding = new Coding(model, codeNames, columns, emit, value(Setting.THREADS));
      output.write(coding, cache, input, terminal);
      cache.check(Drift.of(model), terminal::tell);
    }
  }
}
