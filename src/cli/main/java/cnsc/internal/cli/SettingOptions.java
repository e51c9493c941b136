package cnsc.internal.cli;

import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The core's options as picocli's, under their own names, defaults and help. */
final class SettingOptions {
  private SettingOptions() {}

  static void add(CommandSpec command, List<Setting<?>> settings) {
    settings.forEach(setting -> command.addOption(option(setting)));
  }

  static <T> T value(CommandSpec command, Setting<T> setting) {
    return setting.parse(command.findOption(setting.name()).getValue());
  }

  /** The options of the fit; those that are not offered keep their defaults. */
  static Settings settings(CommandSpec command, List<Setting<?>> offered) {
    Settings settings = Settings.DEFAULTS;
    for (Setting<?> setting : offered) {
      settings = settings.withText(setting, command.findOption(setting.name()).getValue());
    }
    return settings.requireConsistent();
  }

  private static <T> OptionSpec option(Setting<T> setting) {
    String byDefault = setting.format(setting.byDefault());
    return OptionSpec.builder("--" + setting.name())
        .type(String.class)
        .defaultValue(byDefault)
        .paramLabel(Number.class.isAssignableFrom(setting.type()) ? "NUMBER" : "TEXT")
        .description(
            setting.help().replace("%", "%%")
                + (setting.type().isEnum() ? " It is " + setting.range() + "." : "")
                + (byDefault.isEmpty() ? "" : " Default: " + byDefault + "."))
        .build();
  }
}
