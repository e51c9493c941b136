package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.cli.command.Subcommand;
import cnsc.internal.cli.terminal.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. The exit status is 1 after an error, and 2 after wrong usage. */
@Command(
    name = "cnsc",
    description = "Compressed Nonnegative Sparse Coding, for files of any length.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class Main {
  /** What Java puts in place of an argument's bytes that it cannot decode. */
  private static final char UNDECODED = 0xFFFD;

  private Main() {}

  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    // Loading converters that no option needs would add to every run.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    // Weka writes numbers and dates as the locale does, which may not be readable again.
    Locale.setDefault(Locale.ROOT);
    System.exit(
        run(
            new Terminal(
                new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                System.err,
                Terminal.isWatched()),
            arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    if (Stream.of(arguments).anyMatch(word -> word.indexOf(UNDECODED) >= 0)) {
      return fail(
          terminal, "An argument has letters that the locale lacks: set LC_ALL=C.UTF-8.", 2);
    }
    CommandLine line = new CommandLine(new Main());
    line.getCommandSpec().version("cnsc " + Main.class.getPackage().getImplementationVersion());
    List<Subcommand> all = Subcommand.all(terminal);
    // Making the parsers of all commands would add a fifth of a second to every run.
    List<Subcommand> named =
        all.stream()
            .filter(one -> arguments.length > 0 && one.name().equals(arguments[0]))
            .toList();
    (named.isEmpty() ? all : named).forEach(command -> line.addSubcommand(command.parser()));
    line.addSubcommand("completion", new AutoComplete.GenerateCompletion())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setParameterExceptionHandler(
            (problem, words) ->
                fail(
                    terminal, problem.getMessage() + ": --help lists the commands and options.", 2))
        .setExecutionExceptionHandler(
            (problem, command, parsed) -> fail(terminal, Failures.describe(problem), 1));
    try {
      return line.execute(arguments);
    } catch (Error e) {
      return fail(terminal, Failures.describe(e), 1);
    }
  }

  private static int fail(Terminal terminal, String message, int status) {
    terminal.tell("cnsc: " + message);
    return status;
  }
}
