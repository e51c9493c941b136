package cnsc.internal.cli.command;

import cnsc.Model;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Progress;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Pixels;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.cli.read.Input;
import cnsc.internal.cli.terminal.Terminal;
import cnsc.spi.Choices;
import cnsc.spi.Refusal;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/**
 * What all commands share: a terminal, and the core's settings as options under their own names,
 * defaults and help.
 */
public abstract class Subcommand implements Callable<Integer> {
  /** Other commands than classify cannot know a class from other labels, so by default all pass. */
  static final Setting<Nominal> NOMINAL =
      Setting.choice(
          "nominal",
          Nominal.PASS,
          "What to do with columns of labels: code them, as an indicator for each label, or pass"
              + " them through. Ids and the columns of --class always pass. With --class, a table"
              + " without numbers is coded by default, and with --by-class every table.");

  final Terminal terminal;

  private final List<Setting<?>> settings;

  @Spec private CommandSpec spec = CommandSpec.create();

  Subcommand(Terminal terminal, List<Setting<?>> settings) {
    this.terminal = terminal;
    this.settings = settings;
  }

  /** All commands, in the order in which the help lists them. */
  public static List<Subcommand> all(Terminal terminal) {
    return List.of(
        new FitCommand(terminal),
        new EncodeCommand(terminal),
        new DecodeCommand(terminal),
        new PredictCommand(terminal),
        new ClusterCommand(terminal),
        new ClassifyCommand(terminal),
        new InspectCommand(terminal),
        new CompareCommand(terminal),
        new UpdateCommand(terminal),
        new SweepCommand(terminal),
        new MomentsCommand(terminal));
  }

  /** An option's name as the user types it. */
  public static String spell(String option) {
    return "--" + option;
  }

  public String name() {
    return getClass().getAnnotation(Command.class).name();
  }

  /** The parser of this command's options. */
  public CommandLine parser() {
    CommandLine parser = new CommandLine(this);
    settings.forEach(setting -> spec.addOption(option(setting)));
    return parser;
  }

  @Override
  public final Integer call() throws IOException {
    run();
    return 0;
  }

  abstract void run() throws IOException;

  <T> T value(Setting<T> setting) {
    return setting.parse(String.valueOf(spec.findOption(setting.name()).<Object>getValue()));
  }

  /** The texts of the settings that the user gave, by name. */
  Map<String, String> given() {
    Map<String, String> texts = new HashMap<>();
    for (Setting<?> setting : settings) {
      OptionSpec option = spec.commandLine().getParseResult().matchedOption(setting.name());
      if (option != null) {
        texts.put(setting.name(), String.valueOf(option.<Object>getValue()));
      }
    }
    return texts;
  }

  boolean isGiven(Setting<?> setting) {
    return given().containsKey(setting.name());
  }

  /** The given options of a fit. */
  Options.Builder options() {
    return Options.builder().set(Setting.ofFit(given()));
  }

  /** Reads the data of a fit, unless its options contradict each other. */
  Cache readToFit(Input input, Options.Builder options) throws IOException {
    Options built = options.build();
    // The data tells what zeros are, unless the options do.
    boolean settled = isGiven(Setting.ZEROS) || value(Setting.LOSS) == Choices.Loss.KL;
    return input.read(
        Wanted.all(settled ? value(Setting.ZEROS) : null, isGiven(NOMINAL) ? value(NOMINAL) : null)
            .guessing(given(), false)
            .under(built),
        terminal);
  }

  /** Reads the data from which a class is learned. Its labels are coded by default. */
  Cache readToLearnClass(Input input) throws IOException {
    // Labels are no pixels.
    Nominal nominal = value(Setting.PATCH) > 0 ? Nominal.PASS : Roles.NOMINAL.valueIn(given());
    return input.read(
        Wanted.all(Choices.Zeros.OBSERVED, nominal).guessing(given(), true), terminal);
  }

  /** Completes the options with what reading has shown: what zeros are, and the pictures' size. */
  Options completed(Options.Builder options, Cache cache) {
    Pixels pixels = cache.pixels();
    if (pixels != null && settings.contains(Setting.PATCH) && value(Setting.PATCH) > 0) {
      String image = value(Setting.IMAGE);
      if (!image.matches("(?i)auto|" + pixels.size() + "(x[13])?")) {
        throw Refusal.format(
            "The pictures have %s pixels, not %s: leave out --image.", pixels.size(), image);
      }
      options.set(Map.of(Setting.IMAGE.name(), pixels.size() + "x" + pixels.channels()));
    }
    if (cache.zeros() == Choices.Zeros.MISSING) {
      options.zeros(Options.Zeros.MISSING);
    }
    return options.build();
  }

  /** Runs a job of unknown length under a bar that counts its steps. */
  <T> T withProgress(String steps, Function<Progress, T> job) {
    try (Terminal.Bar bar = terminal.bar(steps, -1)) {
      return job.apply(step -> bar.step(1));
    }
  }

  /** Tells the user a text about a model, and then the model's warnings. */
  void report(String text, Model model) {
    text.lines().forEach(terminal::tell);
    model.warnings(Subcommand::spell).forEach(warning -> terminal.tell("Warning: " + warning));
  }

  private static <T> OptionSpec option(Setting<T> setting) {
    // picocli takes a description for a format.
    String help = setting.help().replace("%", "%%");
    OptionSpec.Builder option = OptionSpec.builder(spell(setting.name()));
    if (setting.type() == Boolean.class) {
      return option.type(boolean.class).initialValue(false).description(help).build();
    }
    String byDefault = setting.defaultText();
    return option
        .type(String.class)
        .defaultValue(byDefault)
        .paramLabel(Number.class.isAssignableFrom(setting.type()) ? "NUMBER" : "TEXT")
        .description(
            help
                + (setting.type().isEnum() ? " It is " + setting.range() + "." : "")
                + (byDefault.isEmpty() ? "" : " Default: " + byDefault + "."))
        .build();
  }
}
