package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a command holds beside the core's work is refused before it fills the heap. */
class SmallHeapTest {
  @TempDir Path folder;

  @Test
  void classifyNamesAHeapThatSufficesForAThousandClasses() throws Exception {
    String command = thousandClasses(10);

    Shell.Result granted = run(refusal("-Xmx48m", command, "fewer classes"), command);

    assertThat(granted.status()).as(granted.errors()).isZero();
  }

  @Test
  void aHeapTooSmallForTheRowsGetsNoLessAdviceThanTheLearnerGives() throws Exception {
    String command = thousandClasses(2000);

    String beforeLoading = refusal("-Xmx24m", command, "fewer classes");
    String ofLearner = refusal("-Xmx96m", command, "fewer classes");

    assertThat(Integer.parseInt(beforeLoading.replaceAll("\\D", "")))
        .isGreaterThanOrEqualTo(Integer.parseInt(ofLearner.replaceAll("\\D", "")));
  }

  @Test
  void classifyNamesAHeapThatSufficesEvenIfTheFirstRowsAreShort() throws Exception {
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(folder.resolve("d.svm"))) {
      for (int i = 0; i < 24_000; i++) {
        out.write(i < 9000 ? "0" : "1");
        for (int c = 1; c <= (i < 9000 ? 1 : 200); c++) {
          out.write(" " + c + ":" + (1 + random.nextInt(9)));
        }
        out.write('\n');
      }
    }
    String command = "classify d.svm --class class --atoms 20 --scale rows --model c.cnsc";

    Shell.Result granted = run(refusal("-Xmx32m", command, "fewer classes, rows"), command);

    assertThat(granted.status()).as(granted.errors()).isZero();
  }

  @Test
  void largeImagesAreRefusedBeforeTheyAreHeld() throws Exception {
    BufferedImage image = new BufferedImage(400, 400, BufferedImage.TYPE_BYTE_GRAY);
    Random random = new Random(1);
    image.getRaster().setPixels(0, 0, 400, 400, random.ints(400 * 400, 1, 256).toArray());
    Path first = Files.createDirectory(folder.resolve("pictures")).resolve("0.png");
    ImageIO.write(image, "png", first.toFile());
    for (int i = 1; i < 30; i++) {
      Files.copy(first, first.resolveSibling(i + ".png"));
    }

    String command = "fit pictures --patch 5 --atoms 10 --iterations 1";

    Shell.Result granted = run(refusal("-Xmx32m", command, "smaller images"), command);

    assertThat(granted.status()).as(granted.errors()).isZero();
  }

  @Test
  void momentsIsRefusedBeforeItReadsItsStream() throws Exception {
    Files.writeString(folder.resolve("d.csv"), "a,1\n");
    String command = "moments d.csv --counters 1000000";

    Shell.Result granted = run(refusal("-Xmx32m", command, "--counters"), command);

    assertThat(granted.status()).as(granted.errors()).isZero();
  }

  /** Writes a row for each class, and returns the command that learns them. */
  private String thousandClasses(int width) throws IOException {
    try (Writer out = Files.newBufferedWriter(folder.resolve("d.svm"))) {
      Random random = new Random(1);
      for (int i = 0; i < 1000; i++) {
        out.write(String.valueOf(i));
        for (int c = 1; c <= width; c++) {
          out.write(" " + c + ":" + (1 + random.nextInt(9)));
        }
        out.write('\n');
      }
    }
    return "classify d.svm --class class --class-as label --model c.cnsc";
  }

  /** Checks that a command is refused with this remedy, and returns the heap that it names. */
  private String refusal(String heap, String command, String remedy) throws Exception {
    Shell.Result refused = run(heap, command);
    Matcher named =
        Pattern.compile("cnsc: This job needs .*(-Xmx\\d+m).*" + remedy).matcher(refused.errors());
    assertThat(named.find()).as(refused.errors()).isTrue();
    assertThat(refused.status()).isOne();
    return named.group(1);
  }

  private Shell.Result run(String heap, String command) throws IOException, InterruptedException {
    Shell shell = new Shell(folder);
    return Shell.finish(shell.process(command, heap));
  }
}
