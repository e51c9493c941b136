package cnsc.internal.cli.read;

import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.image.Pictures;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.cli.text.TenX;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The data file of a command, and the options that say how to read it. */
public final class Input extends Reading {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description =
          "An .arff, .csv, .tsv, .libsvm, .mtx or .gct file, which may be packed with gzip, bzip2"
              + " or xz; a 10x folder; a PNG or JPEG, or a folder of them; or - for standard"
              + " input.")
  public Path file = Path.of("");

  /** Parses the file, and tells which columns are coded. */
  public Cache read(Wanted wanted, Terminal terminal) throws IOException {
    return new FileParser(file, this, terminal).read(wanted);
  }

  /** The files that reading this name may open: standard input's, a folder's, a vocabulary. */
  public static List<Path> filesBehind(Path file) throws IOException {
    if (file.toString().equals("-")) {
      return List.of(Path.of("/dev/stdin"));
    }
    return Files.isDirectory(file)
        ? Stream.concat(TenX.files(file).stream(), Pictures.at(file).files().stream()).toList()
        : Stream.concat(Stream.of(file), FileParser.vocabularyBeside(file).stream()).toList();
  }
}
