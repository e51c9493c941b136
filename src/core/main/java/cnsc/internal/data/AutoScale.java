package cnsc.internal.data;

import cnsc.internal.host.Choices.Scale;
import cnsc.internal.host.Setting;

/**
 * The scale that auto chooses, from the survey alone.
 *
 * @param reason why, in words
 */
public record AutoScale(Scale scale, String reason) {
  /**
   * Atoms span a cone, which cannot tell a row from its double. That loses one of d dimensions,
   * which matters while d is small; and so few attributes are seldom one quantity, as pixels and
   * genes are.
   */
  private static final int NARROW = 50;

  /** An attribute with this share of ‖X‖² is in another unit than the rest. */
  private static final double DOMINANT = 0.5;

  public static AutoScale of(Survey survey) {
    if (survey.rules().counts()) {
      return new AutoScale(Scale.NONE, "the loss kl needs the counts themselves");
    }
    if (survey.rules().zerosAreMissing()) {
      return new AutoScale(Scale.NONE, "rows with other gaps would get other scales");
    }
    boolean mixedUnits = survey.largestShare() > DOMINANT;
    if (survey.isSparse() && survey.holdsCounts()) {
      return new AutoScale(Scale.TFIDF, "the rows are sparse counts");
    }
    if (mixedUnits && survey.width() > 1) {
      return new AutoScale(
          survey.isSparse() ? Scale.ATTRIBUTES : Scale.RANGE, "one attribute outweighs all others");
    }
    if (!survey.isSparse() && survey.width() <= NARROW) {
      return new AutoScale(Scale.RANGE, "the table is narrow and dense");
    }
    return new AutoScale(Scale.ROWS, "the attributes seem to share one unit");
  }

  @Override
  public String toString() {
    return Setting.word(scale) + ", as " + reason;
  }
}
