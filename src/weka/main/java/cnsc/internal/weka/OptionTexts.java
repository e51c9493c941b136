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

  /** A number whose default is auto, for which the property has -1, as is usual in Weka. */
  default String numberOrAuto(Setting<?> setting) {
    return text(setting).replace(Setting.AUTO, "-1");
  }

  default void setNumberOrAuto(Setting<?> setting, Number value) {
    set(setting, value.doubleValue() == -1 ? Setting.AUTO : value);
  }

  /** A whole number that may be written as a word. Auto is -1; all and none are 0. */
  default int whole(Setting<Integer> setting) {
    return text(setting).equals(Setting.AUTO) ? -1 : OptionList.value(setting, optionTexts());
  }

  default void setWhole(Setting<Integer> setting, int value) {
    boolean auto = value == -1 && setting.defaultText().equals(Setting.AUTO);
    set(setting, auto ? Setting.AUTO : setting.format(value));
  }
}
