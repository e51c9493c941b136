package cnsc.internal.cli.hdf5;

import cnsc.internal.cli.cache.Entries;
import cnsc.internal.cli.input.Reading;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.files.RowSink;
import cnsc.spi.Refusal;
import io.jhdf.HdfFile;
import io.jhdf.Superblock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** An HDF5 file, which holds either AnnData or the matrices of Cell Ranger. */
public record Hdf5File(Path file, Reading options, Terminal terminal) {
  public void read(Entries entries, RowSink sink) throws IOException {
    if (options.transpose) {
      throw new IllegalArgumentException(
          "its cells are already read as rows: leave out --transpose.");
    }
    requireWhole();
    try (HdfFile opened = Hdf5Node.guarded("/", () -> new HdfFile(file))) {
      Hdf5Node root = new Hdf5Node(opened);
      if (root.has("obs") && root.has("var")) {
        new AnnData(root, options, terminal).read(entries, sink);
      } else {
        TenXHdf5.read(root, options.layer, entries, sink);
      }
    }
  }

  /** The superblock states the file's length, which exposes a broken download before any work. */
  private void requireWhole() throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long stated =
          Hdf5Node.guarded("/", () -> Superblock.readSuperblock(channel, 0).getEndOfFileAddress());
      if (channel.size() < stated) {
        throw Refusal.format(
            "it is cut short, with %s bytes where %s are expected: copy it again.",
            channel.size(), stated);
      }
    }
  }
}
