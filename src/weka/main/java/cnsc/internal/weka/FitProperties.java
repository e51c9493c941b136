package cnsc.internal.weka;

import static cnsc.internal.weka.OptionList.value;

import cnsc.Options.Compression;
import cnsc.Options.Loss;
import cnsc.Options.Negative;
import cnsc.Options.Scale;
import cnsc.Options.Signed;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import cnsc.Options.Zeros;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.util.Map;

/**
 * The bean properties that the filter and the clusterer share. A setter takes any value; ranges are
 * checked when the fit starts.
 */
public interface FitProperties {
  /** The live values, by option name. Internal: programs use the properties. */
  Map<String, String> optionTexts();

  private void set(Setting<?> setting, Object value) {
    optionTexts().put(setting.name(), value.toString());
  }

  default double getSparsity() {
    return Double.parseDouble(Setting.SPARSITY.textIn(optionTexts()));
  }

  default void setSparsity(double value) {
    set(Setting.SPARSITY, value);
  }

  default String sparsityTipText() {
    return Setting.SPARSITY.help();
  }

  default SparsityAs getSparsityAs() {
    return Choices.as(SparsityAs.class, OptionList.value(Setting.SPARSITY_AS, optionTexts()));
  }

  default void setSparsityAs(SparsityAs value) {
    set(Setting.SPARSITY_AS, value);
  }

  default String sparsityAsTipText() {
    return Setting.SPARSITY_AS.help();
  }

  default Scale getScale() {
    return Choices.as(Scale.class, OptionList.value(Setting.SCALE, optionTexts()));
  }

  default void setScale(Scale value) {
    set(Setting.SCALE, value);
  }

  default String scaleTipText() {
    return Setting.SCALE.help();
  }

  default Compression getCompression() {
    return Choices.as(Compression.class, OptionList.value(Setting.COMPRESSION, optionTexts()));
  }

  default void setCompression(Compression value) {
    set(Setting.COMPRESSION, value);
  }

  default String compressionTipText() {
    return Setting.COMPRESSION.help();
  }

  default String getKd() {
    return Setting.KD.textIn(optionTexts());
  }

  default void setKd(String value) {
    set(Setting.KD, value);
  }

  default String kdTipText() {
    return Setting.KD.help();
  }

  default String getKn() {
    return Setting.KN.textIn(optionTexts());
  }

  default void setKn(String value) {
    set(Setting.KN, value);
  }

  default String knTipText() {
    return Setting.KN.help();
  }

  default String getSketchWidth() {
    return Setting.SKETCH_WIDTH.textIn(optionTexts());
  }

  default void setSketchWidth(String value) {
    set(Setting.SKETCH_WIDTH, value);
  }

  default String sketchWidthTipText() {
    return Setting.SKETCH_WIDTH.help();
  }

  default Solver getSolver() {
    return Choices.as(Solver.class, OptionList.value(Setting.SOLVER, optionTexts()));
  }

  default void setSolver(Solver value) {
    set(Setting.SOLVER, value);
  }

  default String solverTipText() {
    return Setting.SOLVER.help();
  }

  default int getIterations() {
    return Integer.parseInt(Setting.ITERATIONS.textIn(optionTexts()));
  }

  default void setIterations(int value) {
    set(Setting.ITERATIONS, value);
  }

  default String iterationsTipText() {
    return Setting.ITERATIONS.help();
  }

  default double getTolerance() {
    return Double.parseDouble(Setting.TOLERANCE.textIn(optionTexts()));
  }

  default void setTolerance(double value) {
    set(Setting.TOLERANCE, value);
  }

  default String toleranceTipText() {
    return Setting.TOLERANCE.help();
  }

  default int getNumExecutionSlots() {
    return Integer.parseInt(Setting.THREADS.textIn(optionTexts()));
  }

  default void setNumExecutionSlots(int value) {
    set(Setting.THREADS, value);
  }

  default String numExecutionSlotsTipText() {
    return Setting.THREADS.help();
  }

  default Negative getNegative() {
    return Choices.as(Negative.class, OptionList.value(Setting.NEGATIVE, optionTexts()));
  }

  default void setNegative(Negative value) {
    set(Setting.NEGATIVE, value);
  }

  default String negativeTipText() {
    return Setting.NEGATIVE.help();
  }

  default Signed getSigned() {
    return Choices.as(Signed.class, OptionList.value(Setting.SIGNED, optionTexts()));
  }

  default void setSigned(Signed value) {
    set(Setting.SIGNED, value);
  }

  default String signedTipText() {
    return Setting.SIGNED.help();
  }

  default double getAtomSparsity() {
    return Double.parseDouble(Setting.ATOM_SPARSITY.textIn(optionTexts()));
  }

  default void setAtomSparsity(double value) {
    set(Setting.ATOM_SPARSITY, value);
  }

  default String atomSparsityTipText() {
    return Setting.ATOM_SPARSITY.help();
  }

  default int getRestarts() {
    return Integer.parseInt(Setting.RESTARTS.textIn(optionTexts()));
  }

  default void setRestarts(int value) {
    set(Setting.RESTARTS, value);
  }

  default String restartsTipText() {
    return Setting.RESTARTS.help();
  }

  default Zeros getZeros() {
    return Choices.as(Zeros.class, OptionList.value(Setting.ZEROS, optionTexts()));
  }

  default void setZeros(Zeros value) {
    set(Setting.ZEROS, value);
  }

  default String zerosTipText() {
    return Setting.ZEROS.help();
  }

  default Loss getLoss() {
    return Choices.as(Loss.class, OptionList.value(Setting.LOSS, optionTexts()));
  }

  default void setLoss(Loss value) {
    set(Setting.LOSS, value);
  }

  default String lossTipText() {
    return Setting.LOSS.help();
  }

  default boolean getConsensus() {
    return OptionList.value(Setting.CONSENSUS, optionTexts());
  }

  default void setConsensus(boolean value) {
    set(Setting.CONSENSUS, value);
  }

  default String consensusTipText() {
    return Setting.CONSENSUS.help();
  }

  default boolean getPure() {
    return OptionList.value(Setting.PURE, optionTexts());
  }

  default void setPure(boolean value) {
    set(Setting.PURE, value);
  }

  default String pureTipText() {
    return Setting.PURE.help();
  }
}
