package cnsc.internal.cli;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Rows;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Pixels;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Naming;
import cnsc.spi.WholeFile;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes rebuilt pictures as PNG, in place of a table. */
final class PictureOutput {
  /** A table's header takes some hundred bytes of heap for each column. */
  private static final int MOST_TABLE_COLUMNS = 1_000_000;

  @Option(
      names = "--output-folder",
      paramLabel = "FOLDER",
      description =
          "With --emit rebuilt: a new or empty folder, which gets a PNG for each picture. For one"
              + " picture, --output may end in .png.")
  @Nullable Path folder;

  /** Whether the user asks for pictures. */
  boolean replaces(Destination table) {
    return folder != null || String.valueOf(table.file).matches("(?is).*\\.png");
  }

  /** Refuses, before anything is read, an output that cannot be written or would cost a file. */
  void requireWritable(UsedFiles used, Destination table, Emit emit) throws IOException {
    if (!replaces(table)) {
      used.writing(table);
    } else if (emit != Emit.REBUILT
        || table.format != null
        || (folder != null && table.file != null)) {
      throw new IllegalArgumentException(
          "PNG holds rebuilt pictures: give --emit rebuilt with either --output or --output-folder,"
              + " and no --output-format.");
    } else if (folder == null) {
      used.writing(table.file, WholeFile.Kind.PICTURE);
    } else {
      WholeFile.requireEmptyFolder(folder);
      if (!Files.exists(folder)) {
        used.writing(folder, WholeFile.Kind.PICTURE);
      }
    }
  }

  /** Refuses, before the work, data that does not suit the output. */
  void requireSuit(Cache cache, Destination table, Emit emit) {
    boolean arePictures = cache.contents().pixels() != null;
    if (replaces(table) && !arePictures) {
      throw new IllegalArgumentException(
          "Only pictures are rebuilt as PNG: write a table's rows to a .csv or .arff file.");
    }
    if (replaces(table) && folder == null && cache.rows() > 1) {
      throw new IllegalArgumentException(
          "There are "
              + cache.rows()
              + " pictures, and a PNG holds one: give --output-folder in place of --output.");
    }
    if (!replaces(table)
        && arePictures
        && emit != Emit.CODES
        && cache.width() > MOST_TABLE_COLUMNS) {
      throw new IllegalArgumentException(
          "A table of these pictures would have "
              + cache.width()
              + " columns: give --emit rebuilt, with an --output that ends in .png or with"
              + " --output-folder.");
    }
  }

  /** In a folder, the pictures keep their names and their classes' subfolders. */
  void write(Model model, Cache cache, Destination table, int threads, Terminal terminal)
      throws IOException {
    if (folder == null) {
      Path file = Objects.requireNonNull(table.file);
      rebuild(model, cache, threads, terminal, (name, png) -> WholeFile.write(file, png));
    } else {
      WholeFile.writeFolder(folder, files -> rebuild(model, cache, threads, terminal, files));
    }
  }

  private static void rebuild(
      Model model, Cache cache, int threads, Terminal terminal, WholeFile.Folder files)
      throws IOException {
    Pixels shape = Objects.requireNonNull(cache.contents().pixels());
    Set<String> taken = new HashSet<>();
    try (Terminal.Bar bar = terminal.bar("Rebuilding", cache.rows())) {
      cache.forEachBlock(
          (block, cells) -> {
            Encoding encoding = model.encoding(Rows.fromHost(block), threads);
            for (int i = 0; i < block.size(); i++) {
              BufferedImage image = draw(shape, encoding.rebuilt(i));
              String stem = String.valueOf(cells.get(i).get(0)).replaceFirst("\\.\\w+$", "");
              files.add(Naming.unique(stem, taken) + ".png", out -> writePng(image, out));
              bar.step(1);
            }
          });
    }
  }

  /** Given a plain stream, ImageIO would keep a copy in the temporary folder. */
  private static void writePng(BufferedImage image, OutputStream out) throws IOException {
    try (ImageOutputStream bytes = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", bytes);
    }
  }

  private static BufferedImage draw(Pixels shape, double[] row) {
    ColorModel colours =
        new ComponentColorModel(
            ColorSpace.getInstance(shape.channels() == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
            false,
            false,
            Transparency.OPAQUE,
            shape.deep() ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
    WritableRaster raster = colours.createCompatibleWritableRaster(shape.width(), shape.height());
    int white = (1 << colours.getComponentSize(0)) - 1;
    for (int y = 0; y < shape.height(); y++) {
      for (int x = 0; x < shape.width(); x++) {
        for (int c = 0; c < shape.channels(); c++) {
          double share = Math.max(0, Math.min(1, row[shape.place(x, y, c)] / Pixels.WHITE));
          raster.setSample(x, y, c, (int) Math.round(white * share));
        }
      }
    }
    return new BufferedImage(colours, raster, false, null);
  }
}
