package cnsc.internal.weka;

import cnsc.Guess;
import cnsc.Options.Scale;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformation.Field;
import weka.core.TechnicalInformationHandler;

/** The paper and the bean properties that the filter, the clusterer and the classifier share. */
public interface SchemeProperties extends OptionTexts, TechnicalInformationHandler {
  @Override
  default TechnicalInformation getTechnicalInformation() {
    TechnicalInformation paper = new TechnicalInformation(TechnicalInformation.Type.INPROCEEDINGS);
    paper.setValue(Field.AUTHOR, "Fei Wang and Ping Li");
    paper.setValue(Field.TITLE, "Compressed Nonnegative Sparse Coding");
    paper.setValue(Field.BOOKTITLE, "IEEE International Conference on Data Mining");
    paper.setValue(Field.YEAR, "2010");
    return paper;
  }

  /** The number of atoms: -1 for auto, and {@link Setting#BEST_ATOMS} for best. */
  default int getAtoms() {
    return whole(Setting.ATOMS);
  }

  default void setAtoms(int value) {
    setWhole(Setting.ATOMS, value);
  }

  default String getAtomsAsText() {
    return text(Setting.ATOMS);
  }

  default void setAtoms(String value) {
    set(Setting.ATOMS, value);
  }

  default String atomsTipText() {
    return Setting.ATOMS.help();
  }

  /** The sparsity, or -1 for auto. */
  default double getSparsity() {
    return Double.parseDouble(numberOrAuto(Setting.SPARSITY));
  }

  default void setSparsity(double value) {
    setNumberOrAuto(Setting.SPARSITY, value);
  }

  default String sparsityTipText() {
    return Setting.SPARSITY.help();
  }

  default Scale getScale() {
    return Choices.parse(Scale.class, text(Setting.SCALE));
  }

  default void setScale(Scale value) {
    set(Setting.SCALE, value);
  }

  default String scaleTipText() {
    return Setting.SCALE.help();
  }

  default Guess getIds() {
    return Choices.parse(Guess.class, text(Setting.IDS));
  }

  default void setIds(Guess value) {
    set(Setting.IDS, value);
  }

  default String idsTipText() {
    return Setting.IDS.help();
  }

  default Guess getTotals() {
    return Choices.parse(Guess.class, text(Setting.TOTALS));
  }

  default void setTotals(Guess value) {
    set(Setting.TOTALS, value);
  }

  default String totalsTipText() {
    return Setting.TOTALS.help();
  }

  default int getNumExecutionSlots() {
    return Integer.parseInt(text(Setting.THREADS));
  }

  default void setNumExecutionSlots(int value) {
    set(Setting.THREADS, value);
  }

  default String numExecutionSlotsTipText() {
    return Setting.THREADS.help();
  }
}
