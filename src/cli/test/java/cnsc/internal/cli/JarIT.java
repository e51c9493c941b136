package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The executable jar, run from a folder outside the checkout. */
class JarIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));
  private static final Path IMAGES = ROOT.resolve("examples/data/fashion-test.arff.gz");

  @TempDir Path folder;

  @Test
  void itFitsAndDrawsAndLeavesNoLitter() throws Exception {
    assertThat(
            start("-Xmx256m", "fit", IMAGES, "--model", "m.cnsc", "--output", "codes.arff")
                .waitFor())
        .isZero();
    assertThat(folder.resolve("out.txt")).isEmptyFile();

    assertThat(start("-Xmx256m", "inspect", "m.cnsc", "--output", "atoms.png").waitFor()).isZero();
    assertThat(ImageIO.read(folder.resolve("atoms.png").toFile()).getWidth()).isGreaterThan(500);
    assertThat(files())
        .containsExactlyInAnyOrder("m.cnsc", "codes.arff", "atoms.png", "out.txt", "err.txt");
  }

  @Test
  void itCodesMoreValuesThanTheHeapHoldsAndLeavesNothingWhenStopped() throws Exception {
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(folder.resolve("long.csv"))) {
      for (int i = 0; i < 150_000; i++) {
        out.write((1 + random.nextInt(9) + "," + (1 + random.nextInt(9)) + ",").repeat(50) + "1\n");
      }
    }
    assertThat(
            start(
                    "-Xmx80m",
                    "fit",
                    "long.csv",
                    "--no-header",
                    "--atoms",
                    3,
                    "--sample-rows",
                    2000,
                    "--model",
                    "m.cnsc",
                    "--output",
                    "codes.csv")
                .waitFor())
        .as(Files.readString(folder.resolve("err.txt")))
        .isZero();
    String codes = Files.readString(folder.resolve("codes.csv"));
    assertThat(codes).hasLineCount(150_001);

    Process stopped =
        start(
            "-Xmx80m",
            "encode",
            "long.csv",
            "--no-header",
            "--model",
            "m.cnsc",
            "--emit",
            "rebuilt",
            "--output",
            "codes.csv");
    while (stopped.isAlive() && files().stream().noneMatch(name -> name.endsWith(".part"))) {
      Thread.sleep(10);
    }
    stopped.destroy();
    assertThat(stopped.waitFor()).isNotZero();
    assertThat(Files.readString(folder.resolve("codes.csv"))).isEqualTo(codes);
    assertThat(files())
        .containsExactlyInAnyOrder("long.csv", "m.cnsc", "codes.csv", "out.txt", "err.txt");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void standardOutputByNameIsAppendedToAndMayBeAPipe() throws Exception {
    Files.writeString(folder.resolve("d.csv"), "a,b\n1,2\n2,4\n");
    Path log = Files.writeString(folder.resolve("log"), "earlier\n");
    ProcessBuilder fit =
        command("-Xmx256m", "fit", "d.csv", "--atoms", 1, "--model", "m.cnsc", "-o", "/dev/stdout");
    assertThat(fit.redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())).start().waitFor())
        .isZero();
    assertThat(log).content().startsWith("earlier\natom1\n").hasLineCount(4);
    Process piped = fit.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
    assertThat(new String(piped.getInputStream().readAllBytes(), UTF_8))
        .startsWith("atom1\n")
        .hasLineCount(3);
    assertThat(piped.waitFor()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRedirectedInputIsNeitherReplacedNorAppendedTo() throws Exception {
    Path data = Files.writeString(folder.resolve("d.csv"), "a,b\n1,2\n2,4\n");
    ProcessBuilder replacing = command("-Xmx256m", "fit", "-", "--format", "csv", "-o", "d.csv");
    ProcessBuilder appending = command("-Xmx256m", "cluster", "d.csv");

    assertThat(replacing.redirectInput(data.toFile()).start().waitFor()).isOne();
    assertThat(
            appending
                .redirectOutput(ProcessBuilder.Redirect.appendTo(data.toFile()))
                .start()
                .waitFor())
        .isOne();
    assertThat(data).hasContent("a,b\n1,2\n2,4\n");
  }

  private Process start(String heap, Object... arguments) throws IOException {
    return command(heap, arguments).start();
  }

  /** The folder is also the home and the place of temporary files, so that any litter shows. */
  private ProcessBuilder command(String heap, Object... arguments) {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            heap,
            "-Djava.io.tmpdir=" + folder,
            "-jar",
            ROOT.resolve("target/cnsc-cli-" + System.getProperty("cnsc.version") + ".jar"));
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(java, Arrays.stream(arguments)).map(String::valueOf).toList());
    builder.environment().put("WEKA_HOME", folder.resolve("weka").toString());
    return builder
        .directory(folder.toFile())
        .redirectOutput(folder.resolve("out.txt").toFile())
        .redirectError(folder.resolve("err.txt").toFile());
  }

  private List<String> files() {
    return List.of(folder.toFile().list());
  }
}
