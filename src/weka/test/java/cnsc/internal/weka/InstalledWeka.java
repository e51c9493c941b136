package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import weka.core.Instances;
import weka.core.Utils;

/** A Weka release with the package installed in a scratch home, run as a user runs it. */
record InstalledWeka(Path javaHome, String release, Path home) {
  static final Path ROOT = Path.of(System.getProperty("cnsc.root"));

  /** What a command printed, and how it ended. */
  record Result(int status, String output, String errors) {}

  static InstalledWeka install(Path javaHome, String release, Path home) throws Exception {
    InstalledWeka weka = new InstalledWeka(javaHome, release, home);
    Path zip = ROOT.resolve("target/cnsc-" + System.getProperty("cnsc.version") + ".zip");
    Result result = weka.java("weka.core.WekaPackageManager -offline -install-package", zip);
    assertThat(home.resolve("packages/cnsc")).as(result.toString()).isDirectory();
    weka.copyDrivers();
    return weka;
  }

  static InstalledWeka install(Path home) throws Exception {
    return install(Path.of(System.getProperty("java.home")), "3.8.7", home);
  }

  /** Runs a command of {@code weka.Run} that must succeed, in the home folder. */
  String run(String command, Object... more) throws Exception {
    Result result = java("weka.Run " + command, more);
    assertThat(result.status()).as(result.toString()).isZero();
    return result.output();
  }

  /** Runs a script of the examples in this Weka. */
  Result example(String script, Object... arguments) throws Exception {
    return start(
        Stream.concat(
                Stream.of("bash", ROOT.resolve("examples/" + script)), Arrays.stream(arguments))
            .map(String::valueOf)
            .toList(),
        Redirect.PIPE);
  }

  /** Only this package's classes: Weka would take the other tests for schemes, and fail on them. */
  private void copyDrivers() throws IOException {
    Path target = Files.createDirectories(home.resolve("drivers/cnsc/internal/weka"));
    try (DirectoryStream<Path> classes =
        Files.newDirectoryStream(
            ROOT.resolve("src/weka/target/test-classes/cnsc/internal/weka"), "{Screen,*Driver}*")) {
      for (Path file : classes) {
        Files.copy(file, target.resolve(file.getFileName()));
      }
    }
  }

  private String classPath() {
    return ROOT
        + "/target/weka/weka-stable-"
        + release
        + ".jar"
        + File.pathSeparator
        + ROOT
        + "/target/weka/lib/*"
        + File.pathSeparator
        + home.resolve("drivers");
  }

  Result java(String command, Object... more) throws Exception {
    return start(javaCommand(command, more), Redirect.PIPE);
  }

  /** Runs Java with its standard input redirected from a file. */
  Result javaReading(Path input, String command) throws Exception {
    return start(javaCommand(command), Redirect.from(input.toFile()));
  }

  private List<String> javaCommand(String command, Object... more) throws Exception {
    List<String> words = new ArrayList<>();
    Collections.addAll(
        words,
        javaHome.resolve("bin/java").toString(),
        // These runs end before the optimising compiler pays for itself.
        "-XX:TieredStopAtLevel=1",
        "-Dweka.packageManager.offline=true",
        "-Djava.awt.headless=" + !command.matches(".*(Explorer|Results|Tutorial)Driver.*"),
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-cp",
        classPath());
    Collections.addAll(words, Utils.splitOptions(command));
    Arrays.stream(more).map(String::valueOf).forEach(words::add);
    return words;
  }

  private Result start(List<String> words, Redirect input) throws Exception {
    Path output = home.resolve("output.txt");
    Path errors = home.resolve("errors.txt");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(home.toFile())
            .redirectInput(input)
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().put("WEKA_HOME", home.toString());
    builder.environment().put("WEKA_CLASSPATH", classPath());
    int status = builder.start().waitFor();
    return new Result(status, Files.readString(output), Files.readString(errors));
  }

  void write(String name, Instances data) throws IOException {
    Files.writeString(home.resolve(name), data.toString());
  }

  Instances read(String name) throws IOException {
    return new Instances(new StringReader(Files.readString(home.resolve(name))));
  }
}
