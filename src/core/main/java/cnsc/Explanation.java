package cnsc;

import cnsc.spi.Naming;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Why a row got its prediction. On a table each reason is an attribute, and the contributions add
 * up to {@code prediction - usual}. For text and images, and in a classifier of an earlier release,
 * the reasons are the atoms that carried the row, and add up to nothing in particular.
 *
 * @param className the predicted class; empty if the classifier predicts a number
 * @param prediction that class's probability, or the number
 * @param usual the same for a row of usual values; NaN if the reasons are atoms
 * @param reasons the strongest first
 */
public record Explanation(String className, double prediction, double usual, List<Effect> reasons) {
  public Explanation {
    reasons = List.copyOf(reasons);
  }

  /**
   * What one attribute or atom adds to a prediction. Its {@code toString} is its wording, as in
   * {@code income 12,000 (usual 48,000): +0.21 for bad}.
   *
   * @param name that of the attribute or the atom
   * @param description the name with the row's value and the usual one, or with the atom's top
   *     attributes
   * @param className the predicted class; empty if the classifier predicts a number
   */
  public record Effect(String name, String description, double contribution, String className) {
    /** The contribution with its sign, rounded. A small probability keeps one digit. */
    public String amount() {
      if (className.isEmpty()) {
        return (contribution > 0 ? "+" : "") + Naming.rounded(contribution, contribution);
      }
      long thousandths = Math.abs(Math.round(1000 * contribution));
      return thousandths == 0
          ? "0.00"
          : String.format(Locale.ROOT, thousandths < 10 ? "%+.3f" : "%+.2f", contribution);
    }

    @Override
    public String toString() {
      return (description + ": " + amount() + (className.isEmpty() ? "" : " for " + className))
          .replaceAll("\\p{Cntrl}", " ");
    }
  }

  /** Whether the reasons are attributes, and not atoms. */
  public boolean isByAttribute() {
    return !Double.isNaN(usual);
  }

  /** The prediction beside the usual one, as in {@code bad (probability 0.83, usual 0.30)}. */
  public String headline() {
    if (className.isEmpty()) {
      double scale = Math.abs(prediction - usual) > 0 ? prediction - usual : prediction;
      return Naming.rounded(prediction, scale)
          + (isByAttribute() ? " (usual " + Naming.rounded(usual, scale) + ")" : "");
    }
    return String.format(Locale.ROOT, "%s (probability %.2f", className, prediction)
        + (isByAttribute() ? String.format(Locale.ROOT, ", usual %.2f)", usual) : ")");
  }

  /** The headline, and a line for each reason. */
  @Override
  public String toString() {
    return headline()
        + reasons.stream().map(reason -> "\n  " + reason).collect(Collectors.joining());
  }
}
