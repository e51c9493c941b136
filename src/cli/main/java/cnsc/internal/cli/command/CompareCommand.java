package cnsc.internal.cli.command;

import cnsc.Atoms;
import cnsc.Model;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.read.SmallTable;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.write.Destination;
import cnsc.internal.cli.write.TableOutput;
import cnsc.internal.cli.write.TableRow;
import cnsc.internal.cli.write.UsedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command {@code compare}. */
@Command(
    name = "compare",
    description =
        "Write the best one-to-one matches between the atoms of two models or dictionaries.")
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "2",
      paramLabel = "ATOMS",
      description = "A model, or a table of atoms as --dictionary takes it.")
  List<Path> files = new ArrayList<>();

  @Mixin Destination destination = new Destination();

  CompareCommand(Terminal terminal) {
    super(terminal, List.of());
  }

  @Override
  void run() throws IOException {
    UsedFiles.reading(files.get(0), files.get(1)).writing(destination);
    List<Atoms.Match> matches = atoms(files.get(0)).match(atoms(files.get(1)));
    destination
        .table(new Reading(), terminal)
        .write(
            List.of("cosine"),
            TableOutput.texts("first", "second"),
            matches.stream()
                .map(match -> TableRow.of(match.cosine(), match.first(), match.second())));
  }

  /** A file whose name does not tell of a table is a model. */
  private Atoms atoms(Path file) throws IOException {
    return Reading.hasKnownEnding(file)
        ? SmallTable.read(file, terminal).atoms()
        : Atoms.of(Model.load(file));
  }
}
