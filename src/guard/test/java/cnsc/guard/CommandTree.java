package cnsc.guard;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cnsc.internal.cli.Main;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands and flags, taken from picocli at the moment when {@code main} would run them. */
public final class CommandTree {
  /** Given for every file, so that a command stops once it has checked its options. */
  private static final String ABSENT = Project.GUARD.resolve("target/absent").toString();

  private CommandTree() {}

  /** Carries the tree out of {@code main}, before that can exit. */
  public static final class Captured extends Error {
    private static final long serialVersionUID = 1;
    private final transient CommandLine root;

    public Captured(CommandLine root) {
      this.root = root;
    }

    @Advice.OnMethodEnter
    static void insteadOfExecuting(@Advice.This CommandLine root) {
      throw new Captured(root);
    }
  }

  static void describe(Facts facts) {
    ClassReloadingStrategy reloading = ClassReloadingStrategy.of(ByteBuddyAgent.install());
    new ByteBuddy()
        .redefine(CommandLine.class)
        .visit(Advice.to(Captured.class).on(named("execute")))
        .make()
        .load(CommandLine.class.getClassLoader(), reloading);
    describe(assertThrows(Captured.class, () -> Main.main(new String[0])).root, facts);
  }

  private static void describe(CommandLine line, Facts facts) {
    CommandSpec command = line.getCommandSpec();
    String name = command.qualifiedName();
    facts.add(name + " is a command");
    for (PositionalParamSpec operand : command.positionalParameters()) {
      facts.add(name + " takes operand " + operand.index());
    }
    for (OptionSpec option : command.options()) {
      for (String flag : option.names()) {
        facts.addOption(name + " " + flag, option.required() ? null : byDefault(option));
        if (!option.required()) {
          facts.add(name + " " + flag + " is optional");
        }
      }
    }
    for (OptionSpec option : command.options()) {
      if (option.arity().max() > 0 && option.type() != Path.class) {
        facts.addWords(name + " " + option.longestName(), word -> run(command, option, word));
      }
    }
    line.getSubcommands().values().forEach(subcommand -> describe(subcommand, facts));
  }

  private static Object byDefault(OptionSpec option) {
    Object value = option.defaultValue() != null ? option.defaultValue() : option.initialValue();
    if (value instanceof Enum<?> constant) {
      return constant.toString().toLowerCase(Locale.ROOT);
    }
    if (value instanceof Collection<?> values && values.isEmpty()) {
      return null;
    }
    return Path.of(System.getProperty("java.io.tmpdir")).equals(value) ? "java.io.tmpdir" : value;
  }

  private static void run(CommandSpec command, OptionSpec option, String word) {
    List<String> arguments = new ArrayList<>(List.of(command.qualifiedName().split(" ")));
    arguments.remove(0);
    arguments.addAll(List.of(option.longestName(), word));
    for (ArgSpec other : command.args()) {
      if (other.isPositional()) {
        arguments.add(ABSENT + ".csv");
      } else if (other.required() && other != option) {
        arguments.addAll(List.of(((OptionSpec) other).longestName(), ABSENT));
      }
    }
    CommandLine root = command.root().commandLine();
    root.getExecutionStrategy().execute(root.parseArgs(arguments.toArray(String[]::new)));
  }
}
