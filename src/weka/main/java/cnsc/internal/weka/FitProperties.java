package cnsc.internal.weka;

import static cnsc.internal.weka.OptionList.value;

import cnsc.Options.Compression;
import cnsc.Options.Loss;
import cnsc.Options.Negative;
import cnsc.Options.Signed;
import cnsc.Options.Solver;
import cnsc.Options.SparsityAs;
import cnsc.Options.Zeros;
import cnsc.spi.Choices;
import cnsc.spi.Setting;

/** The bean properties that the filter and the clusterer share. */
public interface FitProperties extends SchemeProperties {

  default SparsityAs getSparsityAs() {
    return Choices.parse(SparsityAs.class, text(Setting.SPARSITY_AS));
  }

  default void setSparsityAs(SparsityAs value) {
    set(Setting.SPARSITY_AS, value);
  }

  default String sparsityAsTipText() {
    return Setting.SPARSITY_AS.help();
  }

  default Compression getCompression() {
    return Choices.parse(Compression.class, text(Setting.COMPRESSION));
  }

  default void setCompression(Compression value) {
    set(Setting.COMPRESSION, value);
  }

  default String compressionTipText() {
    return Setting.COMPRESSION.help();
  }

  /** The number of projected attributes, or 0 for all. */
  default int getKd() {
    return whole(Setting.KD);
  }

  default void setKd(int value) {
    setWhole(Setting.KD, value);
  }

  default String getKdAsText() {
    return text(Setting.KD);
  }

  default void setKd(String value) {
    set(Setting.KD, value);
  }

  default String kdTipText() {
    return Setting.KD.help();
  }

  /** The number of projected rows, or 0 for all. */
  default int getKn() {
    return whole(Setting.KN);
  }

  default void setKn(int value) {
    setWhole(Setting.KN, value);
  }

  default String getKnAsText() {
    return text(Setting.KN);
  }

  default void setKn(String value) {
    set(Setting.KN, value);
  }

  default String knTipText() {
    return Setting.KN.help();
  }

  /** The width of the sketch, or -1 for auto. */
  default int getSketchWidth() {
    return whole(Setting.SKETCH_WIDTH);
  }

  default void setSketchWidth(int value) {
    setWhole(Setting.SKETCH_WIDTH, value);
  }

  default String getSketchWidthAsText() {
    return text(Setting.SKETCH_WIDTH);
  }

  default void setSketchWidth(String value) {
    set(Setting.SKETCH_WIDTH, value);
  }

  default String sketchWidthTipText() {
    return Setting.SKETCH_WIDTH.help();
  }

  default Solver getSolver() {
    return Choices.parse(Solver.class, text(Setting.SOLVER));
  }

  default void setSolver(Solver value) {
    set(Setting.SOLVER, value);
  }

  default String solverTipText() {
    return Setting.SOLVER.help();
  }

  /** The most iterations, or -1 for auto. */
  default int getIterations() {
    return Integer.parseInt(numberOrAuto(Setting.ITERATIONS));
  }

  default void setIterations(int value) {
    setNumberOrAuto(Setting.ITERATIONS, value);
  }

  default String iterationsTipText() {
    return Setting.ITERATIONS.help();
  }

  default double getTolerance() {
    return Double.parseDouble(numberOrAuto(Setting.TOLERANCE));
  }

  default void setTolerance(double value) {
    setNumberOrAuto(Setting.TOLERANCE, value);
  }

  default String toleranceTipText() {
    return Setting.TOLERANCE.help();
  }

  default Negative getNegative() {
    return Choices.parse(Negative.class, text(Setting.NEGATIVE));
  }

  default void setNegative(Negative value) {
    set(Setting.NEGATIVE, value);
  }

  default String negativeTipText() {
    return Setting.NEGATIVE.help();
  }

  default Signed getSigned() {
    return Choices.parse(Signed.class, text(Setting.SIGNED));
  }

  default void setSigned(Signed value) {
    set(Setting.SIGNED, value);
  }

  default String signedTipText() {
    return Setting.SIGNED.help();
  }

  default double getAtomSparsity() {
    return Double.parseDouble(text(Setting.ATOM_SPARSITY));
  }

  default void setAtomSparsity(double value) {
    set(Setting.ATOM_SPARSITY, value);
  }

  default String atomSparsityTipText() {
    return Setting.ATOM_SPARSITY.help();
  }

  /** The number of starts, or -1 for auto. */
  default int getRestarts() {
    return Integer.parseInt(numberOrAuto(Setting.RESTARTS));
  }

  default void setRestarts(int value) {
    setNumberOrAuto(Setting.RESTARTS, value);
  }

  default String restartsTipText() {
    return Setting.RESTARTS.help();
  }

  default Zeros getZeros() {
    return Choices.parse(Zeros.class, text(Setting.ZEROS));
  }

  default void setZeros(Zeros value) {
    set(Setting.ZEROS, value);
  }

  default String zerosTipText() {
    return Setting.ZEROS.help();
  }

  default Loss getLoss() {
    return Choices.parse(Loss.class, text(Setting.LOSS));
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
