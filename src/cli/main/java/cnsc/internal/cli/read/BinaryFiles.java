package cnsc.internal.cli.read;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.hdf5.Hdf5File;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.npy.Npy;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.RowSink;
import cnsc.spi.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Recognises HDF5 and NumPy files by their first bytes, and hands them to their readers. */
record BinaryFiles(Path file, Reading options, Terminal terminal) {
  private static final String HDF5 = "\211HDF\r\n\32\n";

  /** Returns what messages call a row's place, or nothing if the file is of neither kind. */
  Optional<String> read(Entries entries, RowSink sink) throws IOException {
    String start = StoredMatrix.start(file);
    if (start.equals(HDF5)) {
      new Hdf5File(file, options, terminal).read(entries, sink);
      return Optional.of("cell");
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    boolean npy = Npy.isAt(file);
    if (!npy
        && options.format == null
        && Files.isRegularFile(file)
        && name.matches("(?s).*\\.(h5|h5ad|hdf5|npy)")) {
      throw Refusal.format(
          "%s, where the signature of %s is expected: unpack it, or copy it again.",
          start.isEmpty()
              ? "it is empty"
              : "it starts with '" + start.replaceAll("[^ -~]", "?") + "'",
          name.endsWith("npy") ? "NumPy" : "HDF5");
    }
    if (!options.layer.isEmpty() && Files.exists(file)) {
      throw new IllegalArgumentException(
          "only an .h5ad or .h5 file has layers: leave out --layer.");
    }
    if (npy) {
      Npy.read(file, options.transpose, entries, sink);
      return Optional.of(options.transpose ? "column" : "row");
    }
    return Optional.empty();
  }
}
