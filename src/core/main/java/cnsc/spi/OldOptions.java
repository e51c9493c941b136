package cnsc.spi;

import cnsc.spi.Choices.Loss;
import cnsc.spi.Choices.SparsityAs;
import java.util.List;
import java.util.Map;

/**
 * Upgrades the options in schemes and pipelines that releases 1 to 3 saved. Those releases stored
 * every default, and read a value that equals its default as this release reads auto.
 */
public final class OldOptions {
  private OldOptions() {}

  /**
   * Rewrites texts by option name, so that they ask for what they asked for when they were saved.
   */
  public static void upgrade(Map<String, String> texts) {
    for (Setting<?> setting :
        List.of(
            Setting.ITERATIONS,
            Setting.TOLERANCE,
            Setting.RESTARTS,
            Setting.NEGATIVE,
            Setting.SIGNED,
            Setting.NAMES,
            Setting.ABSENT)) {
      autoIfUsual(setting, texts);
    }
    if (holds(Setting.SPARSITY_AS, SparsityAs.RELATIVE, texts)) {
      autoIfUsual(Setting.SPARSITY, texts);
    }
    // Beside signs, patches or a dictionary, these were accepted and had no effect.
    if (Setting.SIGNED.valueIn(texts) != Choices.Signed.NONE || Setting.PATCH.valueIn(texts) > 0) {
      texts.replace(Setting.NEGATIVE.name(), Setting.AUTO);
    }
    if (!Setting.DICTIONARY.textIn(texts).isEmpty()) {
      texts.replace(Setting.ATOMS.name(), Setting.AUTO);
    }
    // Under kl, any sparsity was accepted and had no effect.
    if (holds(Setting.LOSS, Loss.KL, texts)) {
      texts.replace(Setting.SPARSITY.name(), Setting.AUTO);
    }
  }

  /** Replaces an option's old default by auto. */
  public static <T> void autoIfUsual(Setting<T> setting, Map<String, String> texts) {
    texts.replace(setting.name(), setting.format(setting.byDefault()), Setting.AUTO);
  }

  private static <T> boolean holds(Setting<T> setting, T value, Map<String, String> texts) {
    return setting.textIn(texts).equals(setting.format(value));
  }
}
