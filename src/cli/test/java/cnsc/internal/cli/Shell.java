package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Runs commands in this JVM, on files in one folder. */
record Shell(Path folder) {
  /** What a command printed, and how it ended. */
  record Result(int status, String output, String errors) {}

  /** Words with a dot in them are files in the folder. */
  Result attempt(String command) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words =
        Arrays.stream(command.split(" +"))
            .map(
                word ->
                    word.matches("[a-z]\\w*\\.[a-z5.]+") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    int status =
        Main.run(
            new Terminal(
                new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false),
            words);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  String run(String command) {
    Result result = attempt(command);
    assertThat(result.status()).as(result.errors()).isZero();
    return result.output();
  }

  /** A command for a JVM of its own with these flags, which works in the folder. */
  ProcessBuilder process(String command, String... flags) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of(flags));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of(command.split(" ")));
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().put("WEKA_HOME", folder.resolve("weka").toString());
    return builder;
  }

  /** Runs a process to its end, and discards its standard output. */
  static Result finish(ProcessBuilder process) throws IOException, InterruptedException {
    Process child = process.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    String errors = new String(child.getErrorStream().readAllBytes(), UTF_8);
    return new Result(child.waitFor(), "", errors);
  }

  /** A slash stands for a line's end. */
  void write(String name, String text) throws IOException {
    try (OutputStream file = Files.newOutputStream(folder.resolve(name));
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.replace('/', '\n').getBytes(UTF_8));
    }
  }

  /** The first columns of CSV output. */
  static double[][] numbers(String csv, int columns) {
    return csv.lines()
        .skip(1)
        .map(
            line ->
                Arrays.stream(line.split(","))
                    .limit(columns)
                    .mapToDouble(Double::parseDouble)
                    .toArray())
        .toArray(double[][]::new);
  }
}
