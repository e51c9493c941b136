package cnsc.internal.weka;

import cnsc.Absent;
import cnsc.Names;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Units;
import cnsc.internal.output.Outputs;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.io.File;
import java.util.Map;
import javax.swing.JFileChooser;
import weka.gui.FilePropertyMetadata;

/** The filter's bean properties for known atoms, for updates and for what its codes measure. */
public interface FilterProperties extends FitProperties, PatchProperties {
  @Override
  Map<String, String> optionTexts();

  private void set(Setting<?> setting, Object value) {
    optionTexts().put(setting.name(), value.toString());
  }

  default Units getUnits() {
    return OptionList.value(Setting.UNITS, optionTexts());
  }

  default void setUnits(Units value) {
    set(Setting.UNITS, value);
  }

  default String unitsTipText() {
    return Setting.UNITS.help();
  }

  default Names getNames() {
    return Choices.parse(Names.class, Setting.NAMES.textIn(optionTexts()));
  }

  default void setNames(Names value) {
    set(Setting.NAMES, value);
  }

  default String namesTipText() {
    return Setting.NAMES.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  default File getDictionary() {
    return new File(Setting.DICTIONARY.textIn(optionTexts()));
  }

  default void setDictionary(File value) {
    set(Setting.DICTIONARY, value);
  }

  default String dictionaryTipText() {
    return Setting.DICTIONARY.help();
  }

  default int getExtraAtoms() {
    return Integer.parseInt(Setting.EXTRA_ATOMS.textIn(optionTexts()));
  }

  default void setExtraAtoms(int value) {
    set(Setting.EXTRA_ATOMS, value);
  }

  default String extraAtomsTipText() {
    return Setting.EXTRA_ATOMS.help();
  }

  default Nominal getNominal() {
    return OptionList.value(FilterOptions.NOMINAL, optionTexts());
  }

  default void setNominal(Nominal value) {
    set(FilterOptions.NOMINAL, value);
  }

  default String nominalTipText() {
    return FilterOptions.NOMINAL.help();
  }

  default Absent getAbsent() {
    return Choices.parse(Absent.class, Setting.ABSENT.textIn(optionTexts()));
  }

  default void setAbsent(Absent value) {
    set(Setting.ABSENT, value);
  }

  default String absentTipText() {
    return Setting.ABSENT.help();
  }

  default boolean getCosine() {
    return Boolean.parseBoolean(Outputs.COSINE.textIn(optionTexts()));
  }

  default void setCosine(boolean value) {
    set(Outputs.COSINE, value);
  }

  default String cosineTipText() {
    return Outputs.COSINE.help();
  }

  default boolean getUpdate() {
    return Boolean.parseBoolean(FilterOptions.UPDATE.textIn(optionTexts()));
  }

  default void setUpdate(boolean value) {
    set(FilterOptions.UPDATE, value);
  }

  default String updateTipText() {
    return FilterOptions.UPDATE.help();
  }

  default double getForget() {
    return Double.parseDouble(Setting.FORGET.textIn(optionTexts()));
  }

  default void setForget(double value) {
    set(Setting.FORGET, value);
  }

  default String forgetTipText() {
    return Setting.FORGET.help();
  }

  default Options.Select getSelect() {
    return Choices.parse(Options.Select.class, Setting.SELECT.textIn(optionTexts()));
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
