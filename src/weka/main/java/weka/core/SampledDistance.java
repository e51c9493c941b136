package weka.core;

import cnsc.internal.weka.Nonzeros;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.Selection;
import cnsc.internal.weka.SketchDistance;
import cnsc.sketch.SampleSketch;
import cnsc.spi.Choices;
import cnsc.spi.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.math3.util.MathArrays;

/** Estimates a distance from a few of each row's nonzeros, by Conditional Random Sampling. */
public final class SampledDistance extends SketchDistance<SampledDistance.Kept> {
  private static final long serialVersionUID = 1;
  private static final Setting<Kind> KIND =
      Setting.choice(
          "kind",
          Kind.LP,
          "The distance: lp, cosine (from the inner product), chi-square, or hamming (the number of"
              + " attributes that differ).");
  private static final Setting<Double> ORDER =
      Setting.number("order", "P", 2, "For lp: its p, above 0.");
  private static final Setting<Integer> SIZE =
      Setting.whole(
          "size",
          "K",
          100,
          2,
          "",
          "The most nonzeros that a row keeps. Rows with no more are compared exactly.");

  /** The distances on offer. */
  public enum Kind {
    LP,
    COSINE,
    CHI_SQUARE,
    HAMMING;

    @Override
    public String toString() {
      return Choices.word(this);
    }
  }

  /** A row's sample, and its exact length. */
  record Kept(SampleSketch.Sample sample, double length) {}

  public SampledDistance() {}

  public String globalInfo() {
    return "Estimates a distance between sparse rows by Conditional Random Sampling (Li, Church and"
        + " Hastie, 2008). It compares numeric attributes, without normalising them, and"
        + " nominal ones.";
  }

  @Override
  protected List<Setting<?>> ownSettings() {
    return List.of(KIND, ORDER, SIZE, Setting.SEED);
  }

  @Override
  protected Measure<Kept> measure(Instances header) {
    Kind kind = getKind();
    // Hamming counts attributes, and two labels that differ do so in two indicators.
    Selection selection =
        Nonzeros.select(
            header,
            Selection.inRange(header, getAttributeIndices(), getInvertSelection()),
            attribute -> attribute.isNumeric() || isLabel(attribute),
            kind != Kind.HAMMING);
    SampleSketch sketcher = new SampleSketch(selection.width(), getSize(), getSeed());
    return new Measure<>(
        instance -> {
          Nonzeros row = Nonzeros.of(selection, instance, "a row");
          if (kind == Kind.CHI_SQUARE && Arrays.stream(row.values()).anyMatch(value -> value < 0)) {
            throw new IllegalArgumentException(
                "A row has a negative value, for which chi-square is not defined: take the kind"
                    + " lp.");
          }
          return new Kept(
              sketcher.of(row.columns(), row.values()), MathArrays.safeNorm(row.values()));
        },
        estimator(sketcher, kind, getOrder()));
  }

  private static ToDoubleBiFunction<Kept, Kept> estimator(
      SampleSketch sketcher, Kind kind, double p) {
    if (!(p > 0 && p < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "The option " + OptionList.spell(ORDER) + " must be above 0, not " + p + ".");
    }
    DoubleBinaryOperator term =
        switch (kind) {
          case LP -> p == 2 ? (x, y) -> (x - y) * (x - y) : (x, y) -> Math.pow(Math.abs(x - y), p);
          case COSINE -> (x, y) -> x * y;
          case CHI_SQUARE -> (x, y) -> (x - y) * (x - y) / (x + y);
          case HAMMING -> (x, y) -> x == y ? 0 : 1;
        };
    return (first, second) -> {
      double sum = sketcher.sum(first.sample(), second.sample(), term);
      return switch (kind) {
        case LP -> Math.pow(sum, 1 / p);
        case COSINE -> sum == 0 ? 1 : Math.max(0, 1 - sum / first.length() / second.length());
        case CHI_SQUARE, HAMMING -> sum;
      };
    };
  }

  public Kind getKind() {
    return OptionList.parse(KIND, text(KIND));
  }

  public void setKind(Kind value) {
    set(KIND, value);
  }

  public String kindTipText() {
    return KIND.help();
  }

  public double getOrder() {
    return Double.parseDouble(text(ORDER));
  }

  public void setOrder(double value) {
    set(ORDER, value);
  }

  public String orderTipText() {
    return ORDER.help();
  }

  public int getSize() {
    return Integer.parseInt(text(SIZE));
  }

  public void setSize(int value) {
    set(SIZE, value);
  }

  public String sizeTipText() {
    return SIZE.help();
  }

  public long getSeed() {
    return Long.parseLong(text(Setting.SEED));
  }

  public void setSeed(long value) {
    set(Setting.SEED, value);
  }

  public String seedTipText() {
    return Setting.SEED.help();
  }
}
