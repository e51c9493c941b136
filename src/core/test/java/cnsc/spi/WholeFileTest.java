package cnsc.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.Cnsc;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.spi.WholeFile.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What replacing a file keeps, and what cannot be replaced. */
@DisabledOnOs(OS.WINDOWS)
class WholeFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rwxrwxrwx"})
  void theModeIsKept(String mode) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    WholeFile.write(file, out -> out.write('n'));
    assertThat(file).hasContent("n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }

  @Test
  void aWriteProtectedFileIsRefusedEvenToAnAdministrator() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
    assertThatThrownBy(() -> WholeFile.write(file, out -> out.write('n')))
        .hasMessageContaining("write-protected");
    assertThat(file).hasContent("old");
  }

  @Test
  void theOwnerAndTheGroupAreKept() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    // Only an administrator can give a file away.
    if (Files.getAttribute(file, "unix:uid").equals(0)) {
      Files.setAttribute(file, "unix:uid", 4321);
      Files.setAttribute(file, "unix:gid", 8765);
    }
    Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
    WholeFile.write(file, out -> out.write('n'));
    assertThat(file).hasContent("n");
    assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"n", "new", "a longer text"})
  void aHardLinkGetsTheNewContent(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Path link = Files.createLink(folder.resolve("link"), file);
    assertThatThrownBy(() -> WholeFile.write(file, WholeFileTest::fillDisk))
        .hasMessageContaining("left as it was");
    assertThat(link).hasContent("old");
    WholeFile.write(file, out -> out.write(text.getBytes(UTF_8)));
    assertThat(link).hasContent(text);
    assertThat(Files.isSameFile(file, link)).isTrue();
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void aSymbolicLinkStaysWhetherOrNotItsFileExists() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));
    for (String text : List.of("first", "second")) {
      WholeFile.write(link, out -> out.write(text.getBytes(UTF_8)));
      assertThat(link).isSymbolicLink();
      assertThat(folder.resolve("file")).hasContent(text);
    }
    Path circle = Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));
    assertThatThrownBy(() -> WholeFile.write(circle, out -> out.write('n')))
        .hasMessageStartingWith("Cannot write");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFolderIsWrittenWholeOrNotAtAll(boolean exists) throws IOException {
    Path target = folder.resolve("out");
    if (exists) {
      Files.createDirectory(target);
      Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx--x---"));
    }
    assertThatThrownBy(
            () ->
                WholeFile.writeFolder(
                    target,
                    files -> {
                      files.add("a/one", out -> out.write('1'));
                      assertThat(target.resolve("a")).doesNotExist();
                      files.add("two", WholeFileTest::fillDisk);
                    }))
        .hasMessageContaining("No space");
    assertThat(folder.toFile().list()).hasSize(exists ? 1 : 0);

    WholeFile.writeFolder(target, files -> files.add("a/one", out -> out.write('1')));
    assertThat(target.resolve("a/one")).hasContent("1");
    assertThat(folder.toFile().list()).containsExactly("out");
    if (exists) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
          .isEqualTo("rwx--x---");
    }
    assertThatThrownBy(() -> WholeFile.requireEmptyFolder(target)).hasMessageContaining("empty");
  }

  @ParameterizedTest
  @CsvSource({"file,false", "file,true", "folder,false", "folder,true", "here,false", "here,true"})
  void aRunThatIsEndedLeavesNothingBehindItsRerun(String kind, boolean killed) throws Exception {
    Path target = kind.equals("here") ? folder : folder.resolve("out");
    Process run =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                Stalling.class.getName(),
                kind,
                target.toString())
            .directory(folder.toFile())
            .start();
    assertThat(run.getInputStream().read()).isEqualTo('\n');
    if (killed) {
      run.toHandle().destroyForcibly();
    } else {
      run.toHandle().destroy();
    }
    run.waitFor();
    assertThat(folder.toFile().list())
        .hasSize(killed ? 1 : 0)
        .allMatch(name -> name.endsWith(".part"));

    if (kind.equals("file")) {
      WholeFile.write(target, out -> out.write('n'));
    } else {
      WholeFile.writeFolder(target, files -> files.add("out", out -> out.write('n')));
    }
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  /** A program that begins to write a file or folder, says so, and waits to be ended. */
  static final class Stalling {
    private Stalling() {}

    public static void main(String[] arguments) throws IOException {
      Path target = Path.of(arguments[1]);
      if (arguments[0].equals("file")) {
        WholeFile.write(target, out -> stall());
      } else {
        WholeFile.writeFolder(
            target,
            files -> {
              files.add("one", out -> out.write('1'));
              stall();
            });
      }
    }

    private static void stall() throws IOException {
      System.out.println();
      throw new IOException("The test has ended: " + System.in.read());
    }
  }

  private static void fillDisk(OutputStream out) throws IOException {
    out.write(new byte[100_000]);
    throw new IOException("No space left on device");
  }

  @Test
  void aFileIsKnownUnderAnotherName() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    assertThatThrownBy(() -> WholeFile.requireWritable(folder.resolve("new"), link.resolve("new")))
        .hasMessageContaining("given twice");
  }

  @Test
  void aFileIsReplacedOnlyByOneOfItsKind() throws IOException {
    Model model =
        Cnsc.fit(
            Rows.of(new double[][] {{1, 2}, {2, 1}, {3, 3}}), Options.builder().atoms(1).build());
    Path table = Files.writeString(folder.resolve("table"), "CNSC,b\n1,2\n");
    assertThatThrownBy(() -> model.save(table)).hasMessageContaining("holds a table");
    assertThat(table).hasContent("CNSC,b\n1,2\n");

    Path saved = Files.createFile(folder.resolve("empty at first"));
    model.save(saved);
    model.save(saved);
    assertThatThrownBy(() -> WholeFile.write(saved, out -> out.write('1')))
        .hasMessageContaining("holds a model");
    assertThatThrownBy(() -> WholeFile.requireKind(saved, Kind.CLASSIFIER))
        .hasMessageContaining("holds a model");
    assertThat(saved).hasBinaryContent(model.toBytes());
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void theContentTellsTheKind() throws IOException {
    Path file = folder.resolve("file.csv");
    assertThat(Kind.of(Files.writeString(file, "<?xml version='1.0'?>\n<svg/>")))
        .isEqualTo(Kind.PICTURE);
    assertThat(Kind.of(Files.writeString(file, "PK\3\4"))).isEqualTo(Kind.OTHER);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write('1');
    }
    assertThat(Kind.of(file)).isEqualTo(Kind.TABLE);
  }

  @Test
  void aSecondUpdateIsRefusedUntilTheFirstHasEnded() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    WholeFile.Lock first = WholeFile.lock(file);
    WholeFile.write(file, out -> out.write('n'));
    assertThatThrownBy(() -> WholeFile.lock(link)).hasMessageContaining("Another run");
    first.close();
    WholeFile.lock(link).close();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "link");
  }
}
