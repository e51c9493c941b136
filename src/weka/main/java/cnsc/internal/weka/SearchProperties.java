package cnsc.internal.weka;

import cnsc.Comparison;
import cnsc.spi.ClassifierSettings;

/** The bean properties that settle what the classifier's search would choose. */
public interface SearchProperties extends OptionTexts {
  default Comparison getCompare() {
    return OptionList.value(ClassifierSettings.COMPARE, optionTexts());
  }

  default void setCompare(Comparison value) {
    set(ClassifierSettings.COMPARE, value);
  }

  default String compareTipText() {
    return ClassifierSettings.COMPARE.help();
  }

  /** γ, or -1 for auto. */
  default double getGamma() {
    return Double.parseDouble(numberOrAuto(ClassifierSettings.GAMMA));
  }

  default void setGamma(double value) {
    setNumberOrAuto(ClassifierSettings.GAMMA, value);
  }

  default String gammaTipText() {
    return ClassifierSettings.GAMMA.help() + " -1 is auto.";
  }

  /** The ridge, or -1 for auto. */
  default double getRidge() {
    return Double.parseDouble(numberOrAuto(ClassifierSettings.RIDGE));
  }

  default void setRidge(double value) {
    setNumberOrAuto(ClassifierSettings.RIDGE, value);
  }

  default String ridgeTipText() {
    return ClassifierSettings.RIDGE.help() + " -1 is auto.";
  }
}
