package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import cnsc.internal.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line on machines that lack something. */
class SurroundingsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void fit() throws IOException {
    shell = new Shell(folder);
    shell.write("d.csv", "a,b/1,2/2,4/3,7");
    shell.run("fit d.csv --atoms 1 --model m.cnsc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"atoms.png", "atoms.svg", "page.html"})
  @EnabledOnOs(OS.LINUX)
  void drawingWithoutFontsGetsOneLine(String output) throws Exception {
    Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig></fontconfig>");
    // Java remembers the fonts that it has found in the user's home.
    ProcessBuilder inspect =
        shell.process("inspect m.cnsc --data d.csv --output " + output, "-Duser.home=" + folder);
    inspect.environment().put("FONTCONFIG_FILE", noFonts.toString());

    Shell.Result result = Shell.finish(inspect);

    assertThat(result.status()).isOne();
    assertThat(result.errors().lines().filter(line -> !line.startsWith("Read 3 rows")))
        .singleElement()
        .asString()
        .startsWith("cnsc: Java cannot load a font");
    assertThat(folder.resolve(output)).doesNotExist();
  }

  /** The program script of util-linux gives a command a terminal. */
  @Test
  void aNameThatTheLocaleCannotSpellGetsTheRemedy() {
    assertThat(shell.attempt("fit ma" + (char) 0xFFFD + "e.csv").errors())
        .hasLineCount(1)
        .contains("LC_ALL=C.UTF-8");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void barsAreDrawnOnATerminalAndNeverInALog() throws Exception {
    assumeThat(Path.of("/usr/bin/script")).exists();
    ProcessBuilder fit = shell.process("fit d.csv --atoms 1");
    String command = "'" + String.join("' '", fit.command()) + "'";
    fit.environment().put("TERM", "xterm");

    Shell.finish(fit.command("script", "-qc", command + "; " + command + " 2>log", "screen"));

    assertThat(folder.resolve("screen")).content().contains("Reading");
    assertThat(folder.resolve("log"))
        .content()
        .startsWith("Read 3 rows")
        .doesNotContain("\r", "\33");
  }

  @Test
  void anyOtherErrorGetsOneLineWithItsCause() {
    PrintStream failing =
        new PrintStream(
            new OutputStream() {
              @Override
              public void write(int b) {
                throw new InternalError(new UnsatisfiedLinkError("no libz"));
              }
            });
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(failing, new PrintStream(errors, true, UTF_8), false);

    assertThat(Main.run(terminal, "inspect", folder.resolve("m.cnsc").toString())).isOne();
    assertThat(errors.toString(UTF_8)).hasLineCount(1).contains("UnsatisfiedLinkError: no libz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"codes.npy", "codes.mtx"})
  void aMatrixWaitsInTheGivenFolderAndLeavesNoCopy(String output) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    String command = "encode d.csv --model m.cnsc --temp-dir temporary --output " + output;

    Shell.Result result = Shell.finish(shell.process(command, "-Djava.io.tmpdir=absent"));

    assertThat(result.status()).as(result.errors()).isZero();
    assertThat(folder.resolve(output)).isNotEmptyFile();
    assertThat(temporary).isEmptyDirectory();
  }
}
