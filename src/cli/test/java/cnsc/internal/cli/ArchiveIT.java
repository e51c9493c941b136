package cnsc.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout and linked to from the PATH. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));

  @TempDir Path folder;

  @Test
  void itRunsTheManualsFirstExampleAndReadsPipesAndNamesBeyondAscii() throws Exception {
    String name = "cnsc-cli-" + System.getProperty("cnsc.version");
    try (FileSystem zip =
            FileSystems.newFileSystem(
                ROOT.resolve("target/" + name + ".zip"),
                Map.of("enablePosixFileAttributes", true));
        Stream<Path> files = Files.walk(zip.getPath("/" + name))) {
      for (Path file : files.toList()) {
        Path copy = Files.copy(file, folder.resolve(file.toString().substring(1)));
        if (Files.isRegularFile(copy)) {
          Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file));
        }
      }
    }
    Files.createSymbolicLink(folder.resolve("cnsc"), Path.of(name, "bin", "cnsc"));
    String example =
        Files.readString(ROOT.resolve("docs/command-line.md")).split("```sh\n|```", -1)[1];
    ProcessBuilder shell =
        new ProcessBuilder(
                "bash",
                "-ec",
                example
                    + "cat $data | cnsc encode - --format arff --model parts.cnsc -o piped.csv;"
                    + " name=$(printf 'ma\\303\\237e.csv'); cp codes.csv $name; LC_ALL=C cnsc"
                    + " decode $name --model parts.cnsc -o $name.gz; rm $name $name.gz; source"
                    + " <(cnsc completion)")
            .directory(folder.resolve(name).toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    shell.environment().merge("PATH", folder.toString(), (others, own) -> own + ":" + others);

    int status = shell.start().waitFor();

    assertThat(status).as(Files.readString(folder.resolve("log"))).isZero();
    assertThat(folder.resolve(name + "/piped.csv"))
        .hasSameTextualContentAs(folder.resolve(name + "/codes.csv"));
  }
}
