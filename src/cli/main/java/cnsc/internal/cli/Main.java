package cnsc.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cnsc.internal.cli.terminal.Terminal;
import cnsc.internal.host.Refusal;
import cnsc.internal.host.Setting;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
    CommandLine line =
        new CommandLine(new Main())
            .addSubcommand(command(new FitCommand(terminal), FitCommand.SETTINGS))
            .addSubcommand(command(new EncodeCommand(terminal), EncodeCommand.SETTINGS))
            .addSubcommand(command(new DecodeCommand(terminal), DecodeCommand.SETTINGS))
            .addSubcommand(
                command(new PredictCommand(terminal), List.of(Setting.ABSENT, Setting.THREADS)))
            .addSubcommand(command(new ClusterCommand(terminal), ClusterCommand.SETTINGS))
            .addSubcommand(command(new InspectCommand(terminal), Setting.OF_OUTPUT))
            .addSubcommand(new CompareCommand(terminal))
            .addSubcommand(command(new UpdateCommand(terminal), UpdateCommand.SETTINGS))
            .addSubcommand(command(new SweepCommand(terminal), SweepCommand.SETTINGS))
            .addSubcommand(new MomentsCommand(terminal))
            .addSubcommand("completion", new AutoComplete.GenerateCompletion())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setParameterExceptionHandler(
                (problem, words) ->
                    fail(
                        terminal,
                        problem.getMessage() + ": --help lists the commands and options.",
                        2))
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> fail(terminal, describe(problem), 1));
    try {
      return line.execute(arguments);
    } catch (OutOfMemoryError e) {
      return fail(terminal, "The heap is full: raise -Xmx, or lower --atoms or --sample-rows.", 1);
    }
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
