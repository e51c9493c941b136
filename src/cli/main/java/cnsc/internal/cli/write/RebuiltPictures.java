package cnsc.internal.cli.write;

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
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A file's pictures as a model rebuilds them, under their own names and subfolders. */
record RebuiltPictures(Model model, Cache cache, int threads, Terminal terminal)
    implements WholeFile.FolderContent {
  @Override
  public void writeTo(WholeFile.Folder files) throws IOException {
    Pixels shape = Objects.requireNonNull(cache.pixels());
    Set<String> taken = new HashSet<>();
    try (Terminal.Bar bar = terminal.bar("Rebuilding", cache.rows())) {
      cache.forEachBlock(
          block -> {
            Encoding encoding = model.encoding(Rows.fromHost(block), threads);
            for (int i = 0; i < block.size(); i++) {
              BufferedImage image = draw(shape, encoding.rebuilt(i));
              String stem =
                  String.valueOf(block.cells().get(i).get(0)).replaceFirst("\\.\\w+$", "");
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
