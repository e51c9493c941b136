package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pictures as tables, their patches' codes, and rebuilt pictures. */
class PicturesTest {
  private static final String SMALL = " --patch 4 --atoms 8 --pool 2";
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void open() {
    shell = new Shell(folder);
  }

  /** The expected levels are Pillow's. */
  @Test
  void aJpegsColourProfileChangesNoLevel() throws IOException {
    Files.copy(Path.of("test/resources/binary/p3.jpg"), folder.resolve("p3.jpg"));
    shell.run("fit p3.jpg --atoms 1 --emit residual --output rows.csv");
    assertThat(Shell.numbers(Files.readString(folder.resolve("rows.csv")), 6)[0])
        .containsExactly(199, 20, 39, 200, 21, 40);
  }

  @Test
  void everyKindOfPngGivesItsOwnSamples() throws IOException {
    save("all.d/1.png", filled(new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_GRAY), 100));
    save("all.d/2.png", filled(new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY), 1000));
    save("all.d/3.PNG", filled(new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB), 10, 20, 30));
    save(
        "all.d/4.png",
        filled(new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB), 0, 100, 255, 51));
    IndexColorModel palette =
        new IndexColorModel(1, 2, new byte[] {0, 7}, new byte[] {0, 8}, new byte[] {0, 9});
    save(
        "all.d/5.png", filled(new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_BINARY, palette), 1));
    shell.write("all.d/notes.txt", "no picture");
    shell.write("all.d/._1.png", "hidden");
    shell.run("fit all.d --atoms 2 --emit residual --output rows.csv");
    String table = Files.readString(folder.resolve("rows.csv"));
    double[][] pixels = {
      {100, 100, 100}, {3.891, 3.891, 3.891}, {10, 20, 30}, {204, 224, 255}, {7, 8, 9}
    };
    assertThat(table.lines()).hasSize(6).first().asString().endsWith(",file");
    for (int i = 0; i < pixels.length; i++) {
      assertThat(Shell.numbers(table, 3)[i]).containsExactly(pixels[i], within(0.001));
    }
  }

  @Test
  void subfoldersAreClassesThatPatchesTellApart() throws IOException {
    stripes();
    shell.run("classify stripes.d --class class --model stripes.cnsc" + SMALL);
    assertThat(shell.run("classify stripes.d --model stripes.cnsc").lines().skip(1))
        .hasSize(12)
        .allMatch(line -> line.matches(".*,(\\w+),\\1/\\d.png,\\1"));
  }

  @Test
  void fitAndEncodeWriteOneCodeForEachAtomAndCell() throws IOException {
    stripes();
    shell.run("fit stripes.d --model parts.cnsc --output codes.csv" + SMALL);
    String codes = shell.run("encode stripes.d --model parts.cnsc");
    assertThat(folder.resolve("codes.csv")).hasContent(codes);
    assertThat(codes.lines().findFirst().orElseThrow().split(","))
        .hasSize(8 * 4 + 2)
        .startsWith("atom1_r1c1")
        .endsWith("atom8_r2c2", "file", "class");
    assertThat(shell.run("inspect parts.cnsc --top 1")).containsPattern("atom1,1,x\\dy\\d,");
    shell.run("update stripes.d --model parts.cnsc");
    assertThat(shell.run("encode stripes.d --model parts.cnsc"))
        .isNotEqualTo(codes)
        .hasLineCount(13);
    refused("inspect parts.cnsc --profiles --output atoms.png", "mosaic");
    shell.run("inspect parts.cnsc --output atoms.png");
    assertThat(ImageIO.read(folder.resolve("atoms.png").toFile())).isNotNull();
    refused("decode codes.csv --model parts.cnsc", "cannot be decoded");
    save("turned.png", grey(12, 16, (x, y) -> x));
    refused(
        "encode turned.png --model parts.cnsc", "12x16 pixels in grey, and the model takes 16x12");
  }

  @Test
  void rebuildingTakesOutNoise() throws IOException {
    IntBinaryOperator truth = (x, y) -> (x / 16 + y / 16) % 2 == 0 ? 80 : 170;
    Random random = new Random(1);
    save(
        "noisy.png",
        grey(
            64,
            48,
            (x, y) -> truth.applyAsInt(x, y) + (int) Math.round(15 * random.nextGaussian())));
    shell.run("fit noisy.png --patch 6 --atoms 30 --emit rebuilt --output clean.png");
    BufferedImage clean = ImageIO.read(folder.resolve("clean.png").toFile());
    double squares =
        IntStream.range(0, 64 * 48)
            .mapToDouble(
                p ->
                    Math.pow(
                        clean.getRaster().getSample(p % 64, p / 64, 0)
                            - truth.applyAsInt(p % 64, p / 64),
                        2))
            .average()
            .orElseThrow();
    assertThat(Math.sqrt(squares)).isLessThan(15 / 2.0);
  }

  @Test
  void rebuiltPicturesCostNoInput() throws IOException {
    stripes();
    String fit = "fit stripes.d --emit rebuilt" + SMALL;
    refused(fit + " --output one.png", "--output-folder");
    refused(fit + " --output-folder stripes.d", "new or empty");
    refused(fit + " --output " + folder.resolve("stripes.d/down/0.png"), "would be lost");
    refused("fit stripes.d --output one.png", "--emit rebuilt");
    shell.run(fit + " --output-folder clean.d");
    assertThat(ImageIO.read(folder.resolve("clean.d/down/5.png").toFile()).getWidth())
        .isEqualTo(16);
  }

  @Test
  void badPicturesGetOneLine() throws IOException {
    stripes();
    refused("fit stripes.d --patch 13", "does not suit images of 16x12");
    refused("fit stripes.d --patch 4 --image 12x16", "leave out --image");
    save("stripes.d/odd.png", grey(5, 5, (x, y) -> x));
    refused("fit stripes.d", "'odd.png' has 5x5 pixels");
    byte[] png = Files.readAllBytes(folder.resolve("stripes.d/down/0.png"));
    png[png.length - 30] ^= 1;
    Files.write(folder.resolve("flipped.png"), png);
    refused("fit flipped.png", "damaged");
    ByteBuffer.wrap(png).putInt(16, 40_000).putInt(20, 40_000);
    Files.write(folder.resolve("huge.png"), png);
    refused("fit huge.png", "40000x40000 pixels, over the limit");
    save("whole.jpg", grey(64, 64, (x, y) -> x * y % 256));
    byte[] jpeg = Files.readAllBytes(folder.resolve("whole.jpg"));
    Files.write(folder.resolve("cut.jpg"), Arrays.copyOf(jpeg, jpeg.length / 2));
    refused("fit cut.jpg", "cut short");
  }

  private void refused(String command, String cause) {
    Shell.Result result = shell.attempt(command);
    assertThat(result.status()).isOne();
    assertThat(result.errors().lines().filter(line -> !line.startsWith("Read ")))
        .singleElement()
        .asString()
        .contains(cause);
  }

  private void stripes() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 6; i++) {
      int shift = i;
      save(
          "stripes.d/down/" + i + ".png",
          grey(16, 12, (x, y) -> (x + shift) / 3 % 2 * 150 + random.nextInt(30)));
      save(
          "stripes.d/across/" + i + ".png",
          grey(16, 12, (x, y) -> (y + shift) / 3 % 2 * 150 + random.nextInt(30)));
    }
  }

  private static BufferedImage grey(int width, int height, IntBinaryOperator level) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    for (int p = 0; p < width * height; p++) {
      image.getRaster().setSample(p % width, p / width, 0, level.applyAsInt(p % width, p / width));
    }
    return image;
  }

  private static BufferedImage filled(BufferedImage image, int... samples) {
    IntStream.range(0, image.getWidth()).forEach(x -> image.getRaster().setPixel(x, 0, samples));
    return image;
  }

  private void save(String name, BufferedImage image) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(ImageIO.write(image, name.endsWith("jpg") ? "jpg" : "png", file.toFile())).isTrue();
  }
}
