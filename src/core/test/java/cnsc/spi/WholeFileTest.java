package cnsc.spi;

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
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
