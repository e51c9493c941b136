package cnsc.internal.weka;

import cnsc.spi.Setting;

/** The bean properties for images, which the filter and the classifier share. */
public interface PatchProperties extends OptionTexts {

  /** The side of a patch, or 0 for none. */
  default int getPatch() {
    return whole(Setting.PATCH);
  }

  default void setPatch(int value) {
    setWhole(Setting.PATCH, value);
  }

  default String getPatchAsText() {
    return text(Setting.PATCH);
  }

  default void setPatch(String value) {
    set(Setting.PATCH, value);
  }

  default String patchTipText() {
    return Setting.PATCH.help();
  }

  default String getImage() {
    return text(Setting.IMAGE);
  }

  default void setImage(String value) {
    set(Setting.IMAGE, value);
  }

  default String imageTipText() {
    return Setting.IMAGE.help();
  }

  default int getPool() {
    return Integer.parseInt(text(Setting.POOL));
  }

  default void setPool(int value) {
    set(Setting.POOL, value);
  }

  default String poolTipText() {
    return Setting.POOL.help();
  }
}
