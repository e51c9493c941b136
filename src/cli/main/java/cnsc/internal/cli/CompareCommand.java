package cnsc.internal.cli;

import cnsc.Atoms;
import cnsc.Model;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.read.SmallTable;
import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weka.core.Attribute;

/** The command {@code compare}. */
@Command(
    name = "compare",
    description =
        "Write the best one-to-one matches between the atoms of two models or dictionaries.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      arity = "2",
      paramLabel = "ATOMS",
      description = "A model, or a table of atoms as --dictionary takes it.")
  List<Path> files = new ArrayList<>();

  @Mixin Destination destination = new Destination();

  private final Terminal terminal;

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    UsedFiles.reading(files.get(0), files.get(1)).writing(destination);
    List<Atoms.Match> matches = atoms(files.get(0)).match(atoms(files.get(1)));
    destination.write(
        List.of("cosine"),
        List.of(new Attribute("first", true), new Attribute("second", true)),
        terminal,
        writer -> {
          for (Atoms.Match match : matches) {
            writer.write(new double[] {match.cosine()}, List.of(match.first(), match.second()), 1);
          }
        });
    return 0;
  }

  /** A file whose name does not tell of a table is a model. */
  private Atoms atoms(Path file) throws IOException {
    return Reading.hasKnownEnding(file)
        ? SmallTable.read(file, terminal).atoms()
        : Atoms.of(Model.load(file));
  }
}
