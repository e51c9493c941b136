package cnsc.internal.cli.image;

import cnsc.internal.cli.cache.Pixels;
import cnsc.internal.files.Header;
import cnsc.spi.Refusal;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes a PNG or JPEG file.
 *
 * @param subject what messages call the file
 */
record PictureFile(Path file, String subject) {
  /** JPEG's decoder fills in what it cannot read, and only warns in these words. */
  private static final Pattern DAMAGE =
      Pattern.compile("(?i)truncated|premature|corrupt(?!.*extraneous)");

  private static final int PNG_SIGNATURE_BYTES = 8;
  private static final int PNG_END = 0x49454E44;

  private static final byte JPEG_FILL = (byte) 0xFF;
  private static final byte JPEG_PROFILE = (byte) 0xE2;
  private static final byte JPEG_COMMENT = (byte) 0xFE;
  private static final byte JPEG_PIXELS = (byte) 0xDA;

  private interface Step<T> {
    T on(ImageReader reader) throws IOException;
  }

  /**
   * Reads the size and the channels alone, so that a huge picture is refused before it takes any
   * room.
   */
  Pixels shape() throws IOException {
    Pixels shape = open(PictureFile::statedShape);
    if (shape.channels() != 1 && shape.channels() != 3) {
      throw Refusal.format(
          "%s is neither grey nor RGB, but perhaps CMYK: save it as RGB.", subject);
    }
    if ((double) shape.width() * shape.height() * shape.channels() > Header.MOST_COLUMNS) {
      throw Refusal.format(
          "%s has %s pixels, over the limit of 10,000,000 in grey or a third of that in colour:"
              + " scale it down, or cut it up.",
          subject, shape.size());
    }
    return shape;
  }

  private static Pixels statedShape(ImageReader reader) throws IOException {
    Iterator<ImageTypeSpecifier> types = reader.getImageTypes(0);
    ColorModel colours = types.hasNext() ? types.next().getColorModel() : null;
    int channels = colours == null ? 0 : channels(colours);
    boolean deep = colours != null && colours.getComponentSize(0) > Byte.SIZE;
    return new Pixels(reader.getWidth(0), reader.getHeight(0), channels, false, deep);
  }

  /** Fills a row. What is transparent lies on white, and grey goes into every channel. */
  void read(Pixels shape, double[] row) throws IOException {
    BufferedImage image = open(this::decode);
    ColorModel colours = image.getColorModel();
    int[] samples = new int[4];
    int[] bits = colours.getComponentSize();
    int last = colours.getNumColorComponents() - 1;
    for (int y = 0; y < shape.height(); y++) {
      for (int x = 0; x < shape.width(); x++) {
        // Java's getRGB would take grey samples for linear light, and brighten them.
        image.getRaster().getPixel(x, y, samples);
        if (colours instanceof IndexColorModel palette) {
          palette.getComponents(samples[0], samples, 0);
        }
        double opacity = colours.hasAlpha() ? share(samples, bits, last + 1) : 1;
        for (int c = 0; c < shape.channels(); c++) {
          double level = opacity * share(samples, bits, Math.min(c, last)) + (1 - opacity);
          row[shape.place(x, y, c)] = (float) (Pixels.WHITE * level);
        }
      }
    }
  }

  private static double share(int[] samples, int[] bits, int channel) {
    return samples[channel] / ((1 << bits[channel]) - 1.0);
  }

  private static int channels(ColorModel colours) {
    boolean greyPalette =
        colours instanceof IndexColorModel palette
            && IntStream.range(0, palette.getMapSize())
                .allMatch(
                    i ->
                        palette.getRed(i) == palette.getGreen(i)
                            && palette.getRed(i) == palette.getBlue(i));
    return greyPalette ? 1 : colours.getNumColorComponents();
  }

  private BufferedImage decode(ImageReader reader) throws IOException {
    if (reader.getFormatName().equalsIgnoreCase("png")) {
      requireChecksums();
    } else if (reader.getFormatName().equalsIgnoreCase("jpeg")) {
      reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(withoutProfile())));
    }
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    BufferedImage image = reader.read(0);
    if (warnings.stream().anyMatch(DAMAGE.asPredicate())) {
      throw new IOException(warnings.toString());
    }
    return image;
  }

  /**
   * A JPEG's bytes, with its colour profile turned into comments. The decoder would otherwise
   * convert the stored levels to sRGB. A segment is 0xFF, a marker, and a length that counts
   * itself.
   */
  private byte[] withoutProfile() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    int at = Short.BYTES;
    while (bytes.get(at) == JPEG_FILL && bytes.get(at + 1) != JPEG_PIXELS) {
      if (bytes.get(at + 1) == JPEG_PROFILE) {
        bytes.put(at + 1, JPEG_COMMENT);
      }
      at += bytes.get(at + 1) == JPEG_FILL ? 1 : Short.BYTES + bytes.getChar(at + Short.BYTES);
    }
    return bytes.array();
  }

  /** PNG's decoder ignores the checksums of the file's chunks. */
  private void requireChecksums() throws IOException {
    CRC32 sum = new CRC32();
    try (DataInputStream in =
        new DataInputStream(
            new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), sum))) {
      in.skipNBytes(PNG_SIGNATURE_BYTES);
      for (int type = 0; type != PNG_END; ) {
        int length = in.readInt();
        sum.reset();
        type = in.readInt();
        in.skipNBytes(length);
        int found = (int) sum.getValue();
        if (found != in.readInt()) {
          throw new IOException("A checksum is wrong.");
        }
      }
    }
  }

  private <T> T open(Step<T> step) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException(subject + " is absent or locked.");
    }
    try (ImageInputStream bytes = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(bytes);
      if (!readers.hasNext()) {
        throw new IOException("No decoder knows its first bytes.");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(bytes, true, true);
        return step.on(reader);
      } finally {
        reader.dispose();
      }
    } catch (IOException | RuntimeException e) {
      if (e.getCause() instanceof OutOfMemoryError full) {
        throw full;
      }
      // The decoders meet some damage with unchecked exceptions.
      throw new IOException(
          subject + " is cut short, damaged, or no plain PNG or JPEG: copy or save it again.", e);
    }
  }
}
