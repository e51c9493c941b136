package cnsc.spi;

import cnsc.Comparison;
import java.util.List;
import java.util.stream.Stream;

/** The options that settle what a classifier's search would choose, in every host. */
public final class ClassifierSettings {
  public static final Setting<Comparison> COMPARE =
      Setting.choice(
          "compare",
          Comparison.AUTO,
          "How rows are compared: by a learned metric, by their attributes' ranks or standardised"
              + " values, or by their directions, also after square roots. auto takes what predicts"
              + " held-out rows best, and the printout names it.");
  public static final Setting<Double> GAMMA =
      positive("gamma", "How fast the similarity of rows falls with their distance.");
  public static final Setting<Double> RIDGE =
      positive("ridge", "How strongly the regression is smoothed.");

  public static final List<Setting<?>> ALL = List.of(COMPARE, GAMMA, RIDGE);

  private ClassifierSettings() {}

  /** All options that a job can be given. */
  static Stream<Setting<?>> withThoseOfFit() {
    return Stream.concat(Setting.IN_PASSES.stream(), ALL.stream());
  }

  private static Setting<Double> positive(String name, String help) {
    Values<Double> values =
        new Values<>(Double::valueOf, x -> x > 0 && Double.isFinite(x), "a number above 0", "");
    return new Setting<>(name, name, 1.0, values, help + " auto tunes it.").orAuto();
  }
}
