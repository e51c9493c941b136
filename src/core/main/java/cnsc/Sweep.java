package cnsc;

import static java.util.Objects.requireNonNull;

import cnsc.internal.linalg.Vectors;
import cnsc.internal.loss.Loss.Errors;
import cnsc.internal.task.sweep.BiCrossValidation;
import cnsc.internal.task.sweep.BiCrossValidation.HeldOut;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * How well each number of atoms predicts values that the fit did not see. Rows are compared by the
 * logarithms of their errors, so that a few large or noisy rows do not decide for all.
 */
public final class Sweep {

  /** A difference counts from this many standard errors. */
  private static final double CLEAR = 2;

  /**
   * A spare atom gains a little by mending the flaws of the others, so each further atom must add
   * this share to what the atoms gain over the means.
   */
  private static final double PRICE_OF_ATOM = 0.01;

  /** The flaws that spare atoms can mend run out, so only so many further atoms have a price. */
  private static final int MOST_PRICED = 5;

  /**
   * More atoms must add this share to the gain for each unit of stability that they lose, since an
   * atom that other rows do not bring back is no part.
   */
  private static final double PRICE_OF_STABILITY = 0.5;

  /** A row's error below this share of its size tells only how far the fit has converged. */
  private static final double EXACT = 1e-4;

  /** A search ends after so many numbers without a gain, as one poor fit can hide a gain. */
  private static final int PATIENCE = 3;

  /** A search grows by one part in so many, which tries every number below twice this. */
  private static final int STEPS = 8;

  /** Beyond this, atoms are a basis for codes and no longer parts that anybody reads. */
  private static final int MOST_SEARCHED = 64;

  private final NavigableMap<Integer, HeldOut> scores;

  private final List<String> guesses;

  private Sweep(SortedMap<Integer, HeldOut> scores) {
    this(scores, List.of());
  }

  private Sweep(SortedMap<Integer, HeldOut> scores, List<String> guesses) {
    this.scores = new TreeMap<>(scores);
    this.guesses = guesses;
  }

  Sweep withGuesses(List<String> lines) {
    return new Sweep(scores, lines);
  }

  /** What was taken for ids, totals or ratings, as {@link Model#guesses} says it of a fit. */
  public List<String> guesses() {
    return guesses;
  }

  /** Scores the candidates; without any, it goes up from 1 until more atoms gain nothing. */
  static Sweep run(BiCrossValidation validation, Consumer<Sweep> soFar, int... candidates) {
    SortedMap<Integer, HeldOut> scores = new TreeMap<>();
    int most = Math.min(MOST_SEARCHED, validation.mostAtoms());
    boolean searches = candidates.length == 0;
    int[] numbers =
        searches
            ? IntStream.iterate(1, n -> n <= most, n -> n + Math.max(1, n / STEPS)).toArray()
            : candidates;
    for (int atoms : numbers) {
      scores.computeIfAbsent(atoms, validation::score);
      Sweep sweep = new Sweep(scores);
      soFar.accept(sweep);
      if (searches && scores.tailMap(sweep.unbeaten() + 1).size() >= PATIENCE) {
        break;
      }
    }
    return new Sweep(scores);
  }

  /**
   * The error of a typical row (the geometric mean), by number of atoms. It is the squared error as
   * a share of the row's squared size, and under the loss KL the relative deviance.
   */
  public SortedMap<Integer, Double> errors() {
    return byAtoms(atoms -> typical(logErrors(atoms)));
  }

  /**
   * The standard error of the step to each of the {@link #errors} from the number before, or from
   * the means, compared row by row.
   */
  public SortedMap<Integer, Double> uncertainties() {
    return byAtoms(
        atoms -> {
          Integer fewer = scores.lowerKey(atoms);
          double[] before = fewer == null ? logErrorsOfMeans() : logErrors(fewer);
          double[] own = logErrors(atoms);
          return typical(own) * standardError(MathArrays.ebeSubtract(before, own));
        });
  }

  /** The atoms' mean cosine with their nearest in a fit on other rows: 1 if all find the same. */
  public SortedMap<Integer, Double> stabilities() {
    return byAtoms(atoms -> score(atoms).stability());
  }

  /** The error of predicting each value by its attribute's mean, which atoms must beat. */
  public double errorOfMeans() {
    return typical(logErrorsOfMeans());
  }

  /**
   * The fewest atoms that no larger number beats clearly, by more than its loss of stability is
   * worth. If those do not beat the means, it is the fewest that were tried.
   */
  public int choice() {
    return beatsMeans() ? unbeaten() : scores.firstKey();
  }

  /** Whether the choice beats the means, and differs clearly from another number that was tried. */
  public boolean isDecided() {
    int choice = choice();
    return beatsMeans()
        && (choice > scores.firstKey() || scores.keySet().stream().anyMatch(n -> beats(choice, n)));
  }

  /** A line for each number of atoms with its figures and the verdict, and one for the means. */
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    int choice = choice();
    SortedMap<Integer, Double> uncertainties = uncertainties();
    for (Map.Entry<Integer, Double> error : errors().entrySet()) {
      int atoms = error.getKey();
      lines.add(
          String.format(
              Locale.ROOT,
              "%4d %s error %.4g +- %.2g, stability %.2f, %s",
              atoms,
              atoms == 1 ? "atom: " : "atoms:",
              error.getValue(),
              uncertainties.get(atoms),
              score(atoms).stability(),
              atoms < choice ? "too few" : atoms == choice ? "chosen" : "no clear gain"));
    }
    lines.add(String.format(Locale.ROOT, " The means: error %.4g", errorOfMeans()));
    return lines;
  }

  /** The choice, in words. */
  @Override
  public String toString() {
    int choice = choice();
    int most = scores.lastKey();
    int least = Collections.min(errors().entrySet(), Map.Entry.comparingByValue()).getKey();
    /* A gain that the choice passes over still shows in the errors, so the words must not deny it. */
    boolean falls =
        least > choice
            && isClear(logErrors(choice), logErrors(least), 0)
            && isClear(logErrorsOfMeans(), logErrors(least), 0);
    if (falls && !(isDecided() && choice > 1)) {
      return (choice == 1 && beatsMeans() ? "There are no parts" : "The data does not decide")
          + ": the gain of "
          + least
          + " atoms over "
          + choice
          + " is too slight or unstable";
    }
    if (!beatsMeans()) {
      return "The data does not decide, and shows no parts: no atoms clearly beat the means";
    }
    if (choice == most) {
      return (choice == 1 ? "1 atom predicts" : choice + " atoms predict")
          + " best of those tried, and more may do better";
    }
    if (choice == 1) {
      return "There are no parts: up to " + most + " atoms predict no clearly better than 1";
    }
    if (!isDecided()) {
      return "The data does not decide: " + choice + " to " + most + " atoms predict alike";
    }
    return least <= choice
        ? choice + " atoms predict best, and up to " + most + " do no better"
        : choice + " atoms are enough: the gain of " + least + " is too slight or unstable";
  }

  private int unbeaten() {
    return scores.keySet().stream()
        .filter(few -> scores.tailMap(few, false).keySet().stream().noneMatch(n -> beats(n, few)))
        .findFirst()
        .orElseThrow();
  }

  private boolean beats(int atoms, int other) {
    double lost = Math.max(0, score(other).stability() - score(atoms).stability());
    double gained = Math.max(0, mean(logErrorsOfMeans()) - mean(logErrors(other)));
    int further = Math.max(1, Math.min(MOST_PRICED, atoms - other));
    double price = gained * (PRICE_OF_ATOM * further + PRICE_OF_STABILITY * lost);
    return isClear(logErrors(other), logErrors(atoms), price);
  }

  private boolean beatsMeans() {
    return isClear(logErrorsOfMeans(), logErrors(unbeaten()), 0);
  }

  private boolean isClear(double[] worse, double[] better, double price) {
    double[] gains = MathArrays.ebeSubtract(worse, better);
    return mean(gains) > price + CLEAR * standardError(gains);
  }

  private double[] logErrors(int atoms) {
    return logShares(atoms, Errors::ofPrediction);
  }

  private double[] logErrorsOfMeans() {
    return logShares(scores.firstKey(), Errors::ofMean);
  }

  private double[] logShares(int atoms, ToDoubleFunction<Errors> error) {
    return score(atoms).rows().stream()
        .mapToDouble(row -> row.size() > 0 ? error.applyAsDouble(row) / row.size() : 0)
        .map(share -> Math.log(share + EXACT))
        .toArray();
  }

  private double typical(double[] logShares) {
    return Math.max(0, Math.exp(mean(logShares)) - EXACT);
  }

  private double mean(double[] byRow) {
    return MathArrays.linearCombination(byRow, weights());
  }

  private double standardError(double[] byRow) {
    double mean = mean(byRow);
    double[] deviations = weights();
    for (int i = 0; i < byRow.length; i++) {
      deviations[i] *= byRow[i] - mean;
    }
    return MathArrays.safeNorm(deviations);
  }

  /** The rows' weights, which sum to 1. An empty row has none, as it has nothing to predict. */
  private double[] weights() {
    HeldOut first = score(scores.firstKey());
    double[] weights =
        IntStream.range(0, first.rows().size())
            .mapToDouble(i -> first.rows().get(i).size() > 0 ? first.weights()[i] : 0)
            .toArray();
    return MathArrays.normalizeArray(
        MathArrays.safeNorm(weights) > 0 ? weights : Vectors.ones(weights.length), 1);
  }

  private HeldOut score(int atoms) {
    return requireNonNull(scores.get(atoms));
  }

  private SortedMap<Integer, Double> byAtoms(IntToDoubleFunction value) {
    SortedMap<Integer, Double> values = new TreeMap<>();
    scores.keySet().forEach(atoms -> values.put(atoms, value.applyAsDouble(atoms)));
    return Collections.unmodifiableSortedMap(values);
  }
}
