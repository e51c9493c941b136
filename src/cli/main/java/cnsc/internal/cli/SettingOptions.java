package cnsc.internal.cli;

import cnsc.Model;
import cnsc.Options;
import cnsc.internal.cli.cache.Cache;
import cnsc.internal.cli.cache.Pixels;
import cnsc.internal.cli.cache.Wanted;
import cnsc.internal.output.CodeColumns;
import cnsc.internal.output.Outputs;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The core's options as picocli's, under their own names, defaults and help. */
final class SettingOptions {
  private SettingOptions() {}

  static void add(CommandSpec command, List<Setting<?>> settings) {
    settings.forEach(setting -> command.addOption(option(setting)));
  }

  static <T> T value(CommandSpec command, Setting<T> setting) {
    return setting.parse(String.valueOf(command.findOption(setting.name()).<Object>getValue()));
  }

  /** The options of the fit; those that are not offered keep their defaults. */
  static Options.Builder options(CommandSpec command, List<Setting<?>> offered) {
    return Options.builder().set(texts(command, offered));
  }

  static boolean isTyped(CommandSpec command, Setting<?> setting) {
    return command.commandLine().getParseResult().hasMatchedOption(setting.name());
  }

  /** What a fit wants of its file. The data tells what zeros are, unless the options do. */
  static Wanted wanted(CommandSpec command) {
    return isTyped(command, Setting.ZEROS) || value(command, Setting.LOSS) == Choices.Loss.KL
        ? Wanted.all(value(command, Setting.ZEROS))
        : Wanted.all(null);
  }

  /** The options, with zeros meaning what they meant when the file was read. */
  static Options suiting(Cache cache, Options.Builder options) {
    return options.zeros(Choices.as(Options.Zeros.class, cache.contents().zeros())).build();
  }

  /** Gives the options the size of the pictures, if patches are to be cut from any. */
  static Options.Builder withImage(CommandSpec command, Cache cache, Options.Builder options) {
    Pixels pixels = cache.contents().pixels();
    if (pixels == null || value(command, Setting.PATCH) == 0) {
      return options;
    }
    String typed = value(command, Setting.IMAGE);
    if (!typed.matches("(?i)auto|" + pixels.size() + "(x[13])?")) {
      throw new IllegalArgumentException(
          "The pictures have " + pixels.size() + " pixels, not " + typed + ": leave out --image.");
    }
    return options.set(Map.of(Setting.IMAGE.name(), pixels.size() + "x" + pixels.channels()));
  }

  /** Opens a model, under the command's options for its output. */
  static Model load(Path file, CommandSpec command) throws IOException {
    return withOutput(Model.load(file), command);
  }

  /** The model under the command's options for its output. */
  static Model withOutput(Model saved, CommandSpec command) {
    return saved.with(
        texts(
            command,
            Setting.OF_OUTPUT.stream()
                .filter(setting -> command.findOption(setting.name()) != null)
                .toList()));
  }

  private static Map<String, String> texts(CommandSpec command, List<Setting<?>> offered) {
    return offered.stream()
        .collect(
            Collectors.toMap(
                Setting::name,
                setting -> String.valueOf(command.findOption(setting.name()).<Object>getValue())));
  }

  static String spell(String option) {
    return "--" + option;
  }

  private static <T> OptionSpec option(Setting<T> setting) {
    // picocli takes a description for a format.
    String help = setting.help().replace("%", "%%");
    if (setting.type() == Boolean.class) {
      return OptionSpec.builder(spell(setting.name()))
          .type(boolean.class)
          .initialValue(false)
          .description(help)
          .build();
    }
    String byDefault = setting.defaultText();
    return OptionSpec.builder(spell(setting.name()))
        .type(String.class)
        .defaultValue(byDefault)
        .paramLabel(Number.class.isAssignableFrom(setting.type()) ? "NUMBER" : "TEXT")
        .description(
            help
                + (setting.type().isEnum() ? " It is " + setting.range() + "." : "")
                + (byDefault.isEmpty() ? "" : " Default: " + byDefault + "."))
        .build();
  }

  /** What the command writes beside codes. */
  static CodeColumns codeColumns(CommandSpec command) {
    return new CodeColumns(value(command, Outputs.COSINE), value(command, Outputs.INTERVALS));
  }
}
