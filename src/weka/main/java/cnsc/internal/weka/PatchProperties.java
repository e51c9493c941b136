package cnsc.internal.weka;

import cnsc.spi.Setting;
import java.util.Map;

/** The bean properties for images, which the filter and the classifier share. */
public interface PatchProperties {
  /** The live values, by option name. Internal: programs use the properties. */
  Map<String, String> optionTexts();

  default String getPatch() {
    return Setting.PATCH.textIn(optionTexts());
  }

  default void setPatch(String value) {
    optionTexts().put(Setting.PATCH.name(), value);
  }

  default String patchTipText() {
    return Setting.PATCH.help();
  }

  default String getImage() {
    return Setting.IMAGE.textIn(optionTexts());
  }

  default void setImage(String value) {
    optionTexts().put(Setting.IMAGE.name(), value);
  }

  default String imageTipText() {
    return Setting.IMAGE.help();
  }

  default int getPool() {
    return Integer.parseInt(Setting.POOL.textIn(optionTexts()));
  }

  default void setPool(int value) {
    optionTexts().put(Setting.POOL.name(), String.valueOf(value));
  }

  default String poolTipText() {
    return Setting.POOL.help();
  }
}
