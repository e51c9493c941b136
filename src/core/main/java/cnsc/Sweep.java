package cnsc;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.task.BiCrossValidation.Score;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.util.MathArrays;

/** How well each number of atoms predicts values that the fit did not see. */
public final class Sweep {

  /** A difference counts from this many standard errors. */
  private static final double CLEAR = 2;

  /**
   * Held-out rows do not show how fits differ by their starts, which is about this share of what
   * they gain over the means.
   */
  private static final double FITS_DIFFER = 0.002;

  private final SortedMap<Integer, Score> scores;

  Sweep(SortedMap<Integer, Score> scores) {
    this.scores = new TreeMap<>(scores);
  }

  /**
   * The squared error as a share of the values' squared size, by number of atoms. Under the loss KL
   * it is the relative deviance.
   */
  public SortedMap<Integer, Double> errors() {
    return byAtoms(score -> share(score.errors()));
  }

  /**
   * The standard error of each of the {@link #errors}, from their spread over the held-out rows.
   */
  public SortedMap<Integer, Double> uncertainties() {
    return byAtoms(score -> uncertainty(score.errors()));
  }

  /**
   * The atoms' mean cosine with their nearest in another start: 1 if every start finds the same.
   */
  public SortedMap<Integer, Double> stabilities() {
    return byAtoms(Score::stability);
  }

  /** The error of predicting each value by its attribute's mean, which atoms must beat. */
  public double errorOfMeans() {
    return share(least().errorsOfMeans());
  }

  /** The fewest atoms that predict no clearly worse than any others, compared row by row. */
  public int choice() {
    return tied().get(0);
  }

  /**
   * Whether the atoms beat the means clearly, and the choice beats some other number that was
   * tried.
   */
  public boolean isDecided() {
    return beatsMeans() && tied().size() < scores.size();
  }

  /** The choice, in words. */
  @Override
  public String toString() {
    if (!beatsMeans()) {
      return "The data does not decide: no number of atoms predicts clearly better than the means";
    }
    List<Integer> tied = tied();
    int most = tied.get(tied.size() - 1);
    if (!isDecided() && tied.size() > 1) {
      return "The data does not decide: " + tied.get(0) + " to " + most + " atoms predict alike";
    }
    return (tied.get(0) == 1 ? "1 atom predicts best" : tied.get(0) + " atoms predict best")
        + (tied.size() > 1
            ? ", and up to " + most + " no clearly better or worse"
            : most == scores.lastKey() ? ", and more may do better" : "");
  }

  private boolean beatsMeans() {
    return isClear(MathArrays.ebeSubtract(least().errorsOfMeans(), least().errors()), 0);
  }

  private List<Integer> tied() {
    double[] least = least().errors();
    double slack = FITS_DIFFER * Math.max(0, errorOfMeans() - share(least));
    return scores.entrySet().stream()
        .filter(entry -> !isClear(MathArrays.ebeSubtract(entry.getValue().errors(), least), slack))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean isClear(double[] differences, double slack) {
    return share(differences) > slack + CLEAR * uncertainty(differences);
  }

  private Score least() {
    return Collections.min(
        scores.values(), Comparator.comparingDouble(score -> Vectors.sum(score.errors())));
  }

  private double[] sizes() {
    return requireNonNull(scores.get(scores.firstKey())).sizes();
  }

  private double share(double[] byRow) {
    double size = Vectors.sum(sizes());
    return size > 0 ? Vectors.sum(byRow) / size : 0;
  }

  /** The standard error of a ratio of sums, by the delta method. */
  private double uncertainty(double[] byRow) {
    double size = Vectors.sum(sizes());
    return size > 0
        ? MathArrays.distance(byRow, MathArrays.scale(share(byRow), sizes())) / size
        : 0;
  }

  private SortedMap<Integer, Double> byAtoms(ToDoubleFunction<Score> value) {
    SortedMap<Integer, Double> values = new TreeMap<>();
    scores.forEach((atoms, score) -> values.put(atoms, value.applyAsDouble(score)));
    return Collections.unmodifiableSortedMap(values);
  }
}
