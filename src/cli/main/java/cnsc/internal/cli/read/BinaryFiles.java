package cnsc.internal.cli.read;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.cache.StoredMatrix;
import cnsc.internal.cli.hdf5.AnnData;
import cnsc.internal.cli.hdf5.Hdf5Node;
import cnsc.internal.cli.hdf5.TenXHdf5;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.npy.Npy;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.RowSink;
import io.jhdf.HdfFile;
import io.jhdf.Superblock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Recognises HDF5 and NumPy files by their first bytes, and hands them to their readers. */
record BinaryFiles(Path file, Reading options, Terminal terminal) {
  private static final String HDF5 = "\211HDF\r\n\32\n";

  /** Returns what messages call a row's place, or nothing if the file is of neither kind. */
  Optional<String> read(Entries entries, RowSink sink) throws IOException {
    String start = StoredMatrix.start(file);
    if (start.equals(HDF5)) {
      readHdf5(entries, sink);
      return Optional.of("cell");
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    boolean npy = Npy.isAt(file);
    if (!npy
        && options.format == null
        && Files.isRegularFile(file)
        && name.matches("(?s).*\\.(h5|h5ad|hdf5|npy)")) {
      throw new IllegalArgumentException(
          (start.isEmpty()
                  ? "it is empty"
                  : "it starts with '" + start.replaceAll("[^ -~]", "?") + "'")
              + ", where the signature of "
              + (name.endsWith("npy") ? "NumPy" : "HDF5")
              + " is expected: unpack it, or copy it again.");
    }
    requireNoLayer();
    if (npy) {
      Npy.read(file, options.transpose, entries, sink);
      return Optional.of(options.transpose ? "column" : "row");
    }
    return Optional.empty();
  }

  private void readHdf5(Entries entries, RowSink sink) throws IOException {
    if (options.transpose) {
      throw new IllegalArgumentException(
          "its cells are already read as rows: leave out --transpose.");
    }
    requireWhole();
    try (HdfFile opened = Hdf5Node.guarded("/", () -> new HdfFile(file))) {
      Hdf5Node root = new Hdf5Node(opened, "");
      List<String> matrices =
          root.names().stream()
              .filter(name -> root.get(name).has("barcodes") && root.get(name).has("indptr"))
              .toList();
      if (root.has("obs") && root.has("var")) {
        new AnnData(root, options, terminal).read(entries, sink);
      } else if (matrices.size() == 1 && options.layer.isEmpty()) {
        TenXHdf5.read(root.get(matrices.get(0)), entries, sink);
      } else if (matrices.contains(options.layer)) {
        TenXHdf5.read(root.get(options.layer), entries, sink);
      } else if (matrices.isEmpty()) {
        throw new IllegalArgumentException(
            "it is an HDF5 file with "
                + root.contents()
                + ", where AnnData's X, obs and var or a 10x matrix are expected: save it as"
                + " .h5ad.");
      } else {
        throw new IllegalArgumentException(
            "its 10x matrices are " + Reading.some(matrices) + ": name one with --layer.");
      }
    }
  }

  /** The superblock states the file's length, which exposes a broken download before any work. */
  private void requireWhole() throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long stated =
          Hdf5Node.guarded("/", () -> Superblock.readSuperblock(channel, 0).getEndOfFileAddress());
      if (channel.size() < stated) {
        throw new IllegalArgumentException(
            "it is cut short, with "
                + channel.size()
                + " bytes where "
                + stated
                + " are expected: copy it again.");
      }
    }
  }

  private void requireNoLayer() {
    if (!options.layer.isEmpty() && Files.exists(file)) {
      throw new IllegalArgumentException(
          "only an .h5ad or .h5 file has layers: leave out --layer.");
    }
  }
}
