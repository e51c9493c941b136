package cnsc.internal.cli.read;

import cnsc.internal.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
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
  Path file = Path.of("");

  public Input() {}

  public Path file() {
    return file;
  }

  /** Parses the file, and tells which columns are coded. */
  public Cache read(Wanted wanted, Terminal terminal) throws IOException {
    return read(file, wanted, terminal);
  }
}
