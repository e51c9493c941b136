package cnsc.internal.weka;

import cnsc.spi.Setting;
import java.util.Map;

/**
 * The options behind a scheme's bean properties. A setter takes any value; ranges are checked when
 * the work starts. These methods are internal: programs use the properties.
 */
public interface OptionTexts {
  /** The live values of the options that were given, by name. */
  Map<String, String> optionTexts();

  default String text(Setting<?> setting) {
    return setting.textIn(optionTexts());
  }

  default void set(Setting<?> setting, Object value) {
    optionTexts().put(setting.name(), value.toString());
  }
}
