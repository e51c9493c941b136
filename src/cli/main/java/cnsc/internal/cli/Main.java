package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. The exit status is 1 after an error, and 2 after wrong usage. */
@Command(
    name = "cnsc",
    description = "Compressed Nonnegative Sparse Coding, for files of any length.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class Main {
  private Main() {}

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other test for a terminal.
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
                System.console() != null),
            arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    CommandLine line = new CommandLine(new Main());
    Map<String, Supplier<CommandLine>> commands = commands(terminal);
    // Building all commands would add a fifth of a second to every run.
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().retainAll(Set.of(arguments[0]));
    }
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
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
            (problem, command, parsed) -> fail(terminal, describe(problem), 1));
    try {
      return line.execute(arguments);
    } catch (OutOfMemoryError e) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return fail(
          terminal,
          "The heap is full at "
              + megabytes
              + " MB: start Java with a larger one, such as -Xmx"
              + 4 * megabytes
              + "m.",
          1);
    }
  }

  private static Map<String, Supplier<CommandLine>> commands(Terminal terminal) {
    Map<String, Supplier<CommandLine>> commands = new LinkedHashMap<>();
    commands.put("fit", () -> command(new FitCommand(terminal), FitCommand.SETTINGS));
    commands.put("encode", () -> command(new EncodeCommand(terminal), EncodeCommand.SETTINGS));
    commands.put("decode", () -> command(new DecodeCommand(terminal), DecodeCommand.SETTINGS));
    commands.put(
        "predict",
        () -> command(new PredictCommand(terminal), List.of(Setting.ABSENT, Setting.THREADS)));
    commands.put("cluster", () -> command(new ClusterCommand(terminal), ClusterCommand.SETTINGS));
    commands.put(
        "classify", () -> command(new ClassifyCommand(terminal), ClassifyCommand.SETTINGS));
    commands.put("inspect", () -> command(new InspectCommand(terminal), Setting.OF_OUTPUT));
    commands.put("compare", () -> new CommandLine(new CompareCommand(terminal)));
    commands.put("update", () -> command(new UpdateCommand(terminal), UpdateCommand.SETTINGS));
    commands.put("sweep", () -> command(new SweepCommand(terminal), SweepCommand.SETTINGS));
    commands.put("moments", () -> new CommandLine(new MomentsCommand(terminal)));
    return commands;
  }

  private static CommandLine command(Object command, List<Setting<?>> settings) {
    CommandLine line = new CommandLine(command);
    SettingOptions.add(line.getCommandSpec(), settings);
    return line;
  }

  private static String describe(Exception problem) {
    Exception spelt =
        problem instanceof Refusal refusal ? refusal.spelt(SettingOptions::spell) : problem;
    return Objects.requireNonNullElse(spelt.getMessage(), spelt.toString());
  }

  private static int fail(Terminal terminal, String message, int status) {
    terminal.tell("cnsc: " + message);
    return status;
  }

  /** From the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cnsc " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
