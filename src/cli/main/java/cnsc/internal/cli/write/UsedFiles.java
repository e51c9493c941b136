package cnsc.internal.cli.write;

import cnsc.internal.cli.read.Input;
import cnsc.spi.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run reads and writes. An output that would destroy one of them is refused before
 * the work.
 */
public final class UsedFiles {
  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  private final List<Path> used = new ArrayList<>();

  private UsedFiles() {}

  /** Starts from the inputs, none of which may be where standard output goes. */
  public static UsedFiles reading(@Nullable Path... inputs) throws IOException {
    UsedFiles files = new UsedFiles();
    for (Path input : inputs) {
      files.used.addAll(input == null ? List.of() : Input.filesBehind(input));
    }
    for (Path file : files.used) {
      if (Files.isRegularFile(file)
          && Files.exists(STANDARD_OUTPUT)
          && Files.isSameFile(file, STANDARD_OUTPUT)) {
        throw new IOException(
            "Standard output goes to '"
                + file
                + "', which this run reads: send it to another file.");
      }
    }
    return files;
  }

  /** Adds an output, which may be neither a file already used nor one of another kind. */
  public UsedFiles writing(@Nullable Path output, WholeFile.Kind kind) throws IOException {
    if (output != null) {
      WholeFile.requireWritable(output, used.toArray(Path[]::new));
      WholeFile.requireKind(output, kind);
      used.add(output);
    }
    return this;
  }

  /**
   * Refuses a saved model as an output, in a command that could also be meant to use it.
   *
   * @param otherRemedy what to do if the model is to stay
   */
  public static void requireNoModel(@Nullable Path output, String otherRemedy) throws IOException {
    if (output != null && Files.isRegularFile(output) && Files.size(output) > 0) {
      throw new IOException(
          "The model '%s' exists: %s, or add --overwrite to replace it."
              .formatted(output, otherRemedy));
    }
  }

  /** Adds a table, whose name must also suit a format that can be written. */
  public void writing(Destination table) throws IOException {
    writing(
        table.file,
        table.format() == TableFormat.NPY ? WholeFile.Kind.NUMPY : WholeFile.Kind.TABLE);
  }
}
