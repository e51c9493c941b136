package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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
    return weka;
  }

  /** Runs a command of {@code weka.Run} that must succeed, in the home folder. */
  String run(String command, Object... more) throws Exception {
    Result result = java("weka.Run " + command, more);
    assertThat(result.status()).as(result.toString()).isZero();
    return result.output();
  }

  Result java(String command, Object... more) throws Exception {
    List<String> words = new ArrayList<>();
    Collections.addAll(
        words,
        javaHome.resolve("bin/java").toString(),
        "-Dweka.packageManager.offline=true",
        "-Djava.awt.headless=true",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-cp",
        ROOT
            + "/target/weka/weka-stable-"
            + release
            + ".jar"
            + File.pathSeparator
            + ROOT
            + "/target/weka/lib/*");
    Collections.addAll(words, Utils.splitOptions(command));
    Arrays.stream(more).map(String::valueOf).forEach(words::add);
    Path output = home.resolve("output.txt");
    Path errors = home.resolve("errors.txt");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(home.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().put("WEKA_HOME", home.toString());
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
