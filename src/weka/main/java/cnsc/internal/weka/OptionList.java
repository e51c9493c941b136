package cnsc.internal.weka;

import cnsc.spi.Refusal;
import cnsc.spi.Remedy;
import cnsc.spi.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weka.core.Option;
import weka.core.Utils;

/**
 * The options of one Weka scheme. A scheme holds the given values as text by name, because its
 * dialog sets a value at every keystroke, and because a serialised text stays readable when classes
 * change.
 */
public record OptionList(List<Setting<?>> settings) {
  /** A key that the options of releases 1 to 3 lack, as those did not tell a default from auto. */
  private static final String KNOWS_AUTO = "knows-auto";

  private static final Map<String, String> REMEDIES =
      Remedy.spelt("the filter NumericCleaner", "the filter RemoveByName");

  /** The texts of a scheme that was given no option. */
  public static HashMap<String, String> noneGiven() {
    return new HashMap<>(Map.of(KNOWS_AUTO, "true"));
  }

  /** Runs an upgrade on deserialised options, if one of the releases 1 to 3 wrote them. */
  public static void upgrade(Map<String, String> texts, Consumer<Map<String, String>> upgrade) {
    if (texts.putIfAbsent(KNOWS_AUTO, "true") == null) {
      upgrade.accept(texts);
    }
  }

  /**
   * Takes this list's options out of a command line that a flow or an experiment may have saved.
   * Releases 1 to 3 saved every option, even those that exclude each other, and so can be told from
   * what people type.
   */
  public HashMap<String, String> parse(String[] arguments, Consumer<Map<String, String>> upgrade)
      throws Exception {
    HashMap<String, String> texts = parse(arguments);
    if (Stream.of(
            Setting.KD,
            Setting.KN,
            Setting.SKETCH_WIDTH,
            Setting.SOLVER,
            Setting.NEGATIVE,
            Setting.SIGNED)
        .allMatch(setting -> texts.containsKey(setting.name()))) {
      upgrade.accept(texts);
    }
    return texts;
  }

  /** Takes this list's options out of a command line. A bad value throws an error that names it. */
  public HashMap<String, String> parse(String[] arguments) throws Exception {
    HashMap<String, String> texts = noneGiven();
    for (Setting<?> setting : settings) {
      if (Utils.getOptionPos(setting.flag(), arguments) >= 0) {
        String text =
            setting.type() == Boolean.class
                ? String.valueOf(Utils.getFlag(setting.flag(), arguments))
                : Utils.getOption(setting.flag(), arguments);
        texts.put(setting.name(), inOwnWords(() -> setting.checked(text)));
      }
    }
    return texts;
  }

  /**
   * The command line that {@link #parse} turns into these values, followed by more. It leaves out
   * the defaults, because Weka appends a filter's options to the relation's name, of which savers
   * make a file's name.
   */
  public String[] format(Map<String, String> texts, String... more) {
    List<String> arguments = new ArrayList<>();
    for (Setting<?> setting : settings) {
      String text = setting.textIn(texts);
      if (!text.isEmpty() && !text.equals(setting.defaultText())) {
        arguments.add("-" + setting.flag());
        if (setting.type() != Boolean.class) {
          arguments.add(text);
        }
      }
    }
    arguments.addAll(List.of(more));
    return arguments.toArray(String[]::new);
  }

  /** Returns the help of this list's options, followed by the help in {@code more}. */
  public Enumeration<Option> describe(Enumeration<Option> more) {
    List<Option> options = new ArrayList<>();
    for (Setting<?> setting : settings) {
      String help = "\t" + setting.help().replaceAll("(.{1,72})(?: |$)", "$1\n\t");
      String flag = setting.flag();
      String byDefault = setting.defaultText().isEmpty() ? "none" : setting.defaultText();
      if (setting.type() == Boolean.class) {
        options.add(new Option(help.stripTrailing(), flag, 0, "-" + flag));
      } else {
        String synopsis = "-" + flag + " <" + setting.range() + ">";
        options.add(new Option(help + "(default: " + byDefault + ")", flag, 1, synopsis));
      }
    }
    options.addAll(Collections.list(more));
    return Collections.enumeration(options);
  }

  /** Throws if a command line has anything left that no option took. */
  public static void requireNoneLeft(String[] arguments) {
    for (String argument : arguments) {
      if (!argument.isEmpty()) {
        throw new IllegalArgumentException(
            "The option '" + argument + "' is unknown or given twice: -h lists the options.");
      }
    }
  }

  /** One option's value, checked against its range. */
  public static <T> T value(Setting<T> setting, Map<String, String> texts) {
    return parse(setting, setting.textIn(texts));
  }

  /** Reads one value. An error names the option as Weka does. */
  public static <T> T parse(Setting<T> setting, String text) {
    return new OptionList(List.of(setting)).inOwnWords(() -> setting.parse(text));
  }

  /** An option's name in messages: this scheme's name for it, or else the filter's. */
  public String spell(String option) {
    return Stream.concat(settings.stream(), Setting.IN_PASSES.stream())
        .filter(setting -> setting.name().equals(option))
        .findFirst()
        .map(OptionList::spell)
        .orElse(REMEDIES.getOrDefault(option, "-" + option));
  }

  public static String spell(Setting<?> setting) {
    return setting.name().equals(setting.flag())
        ? "-" + setting.flag()
        : setting.name() + " (-" + setting.flag() + ")";
  }

  /** Calls the core, whose errors then name the options as this scheme does. */
  public <T> T inOwnWords(Supplier<T> call) {
    try {
      return call.get();
    } catch (Refusal refusal) {
      throw refusal.spelt(this::spell);
    }
  }
}
