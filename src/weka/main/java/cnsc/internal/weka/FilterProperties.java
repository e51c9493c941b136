package cnsc.internal.weka;

import cnsc.Options;
import cnsc.Units;
import cnsc.internal.output.Outputs;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.io.File;
import javax.swing.JFileChooser;
import weka.gui.FilePropertyMetadata;

/** The filter's bean properties for known atoms, for updates and for what its codes measure. */
public interface FilterProperties extends FitProperties {

  default Units getUnits() {
    return OptionList.value(Setting.UNITS, optionTexts());
  }

  default void setUnits(Units value) {
    set(Setting.UNITS, value);
  }

  default String unitsTipText() {
    return Setting.UNITS.help();
  }

  default String getNoise() {
    return text(Setting.NOISE);
  }

  default void setNoise(String value) {
    set(Setting.NOISE, value);
  }

  default String noiseTipText() {
    return Setting.NOISE.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  default File getDictionary() {
    return new File(text(Setting.DICTIONARY));
  }

  default void setDictionary(File value) {
    set(Setting.DICTIONARY, value);
  }

  default String dictionaryTipText() {
    return Setting.DICTIONARY.help();
  }

  default int getExtraAtoms() {
    return Integer.parseInt(text(Setting.EXTRA_ATOMS));
  }

  default void setExtraAtoms(int value) {
    set(Setting.EXTRA_ATOMS, value);
  }

  default String extraAtomsTipText() {
    return Setting.EXTRA_ATOMS.help();
  }

  default boolean getCosine() {
    return Boolean.parseBoolean(text(Outputs.COSINE));
  }

  default void setCosine(boolean value) {
    set(Outputs.COSINE, value);
  }

  default String cosineTipText() {
    return Outputs.COSINE.help();
  }

  default boolean getUpdate() {
    return Boolean.parseBoolean(text(FilterOptions.UPDATE));
  }

  default void setUpdate(boolean value) {
    set(FilterOptions.UPDATE, value);
  }

  default String updateTipText() {
    return FilterOptions.UPDATE.help();
  }

  default double getForget() {
    return Double.parseDouble(text(Setting.FORGET));
  }

  default void setForget(double value) {
    set(Setting.FORGET, value);
  }

  default String forgetTipText() {
    return Setting.FORGET.help();
  }

  default Options.Select getSelect() {
    return Choices.parse(Options.Select.class, text(Setting.SELECT));
  }

  default void setSelect(Options.Select value) {
    set(Setting.SELECT, value);
  }

  default String selectTipText() {
    return Setting.SELECT.help();
  }

  default boolean getIntervals() {
    return OptionList.value(Outputs.INTERVALS, optionTexts());
  }

  default void setIntervals(boolean value) {
    set(Outputs.INTERVALS, value);
  }

  default String intervalsTipText() {
    return Outputs.INTERVALS.help();
  }
}
