package cnsc.internal.weka;

import cnsc.spi.Setting;

/** The bean properties that all our filters share. */
public interface RangeAndSeedProperties extends OptionTexts {
  default String getAttributeIndices() {
    return text(FilterOptions.RANGE);
  }

  default void setAttributeIndices(String value) {
    set(FilterOptions.RANGE, value);
  }

  default String attributeIndicesTipText() {
    return FilterOptions.RANGE.help();
  }

  default boolean getInvertSelection() {
    return Boolean.parseBoolean(text(FilterOptions.INVERT));
  }

  default void setInvertSelection(boolean value) {
    set(FilterOptions.INVERT, value);
  }

  default String invertSelectionTipText() {
    return FilterOptions.INVERT.help();
  }

  default long getSeed() {
    return Long.parseLong(text(Setting.SEED));
  }

  default void setSeed(long value) {
    set(Setting.SEED, value);
  }

  default String seedTipText() {
    return Setting.SEED.help();
  }
}
