package cnsc.internal.task.classify;

import cnsc.ClassResult;
import cnsc.Description;
import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.loss.Code;
import cnsc.internal.prepare.Block;
import cnsc.internal.prepare.Preparation;
import cnsc.internal.report.TableTraits;
import cnsc.spi.Choices;
import cnsc.spi.ClassifierSize;
import cnsc.spi.Naming;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** A classifier's atoms and classes in words. */
final class Printout {
  /** So many atoms explain a prediction. */
  static final int LEADING_REASONS = 8;

  /** A class is shown by so many attributes, and by so many atoms. */
  private static final int TOP_ATTRIBUTES = 8;

  private static final int LEADING_ATOMS = 3;

  /**
   * So many attributes are listed at most, and none that has under 1/FAINT of the first's share.
   */
  private static final int MOST_IMPORTANT = 20;

  private static final int FAINT = 8;

  /** So many rows give the classes' means to about a tenth of a standard deviation. */
  private static final int DESCRIBED_ROWS = 2000;

  private final KernelScore score;
  private final Preparation preparation;
  private final List<String> names;

  /** The mean of the atoms, on the attributes. */
  private final double[] centre;

  /** The lines of the printout on attributes and classes, and the classes' results as data. */
  record Findings(List<String> lines, List<ClassResult> results) {}

  /** What sets a class apart, and a line for each of its leading atoms. */
  private record Portrait(String description, List<String> atoms) {}

  Printout(KernelScore score) {
    this.score = score;
    preparation = score.features().preparation();
    names = preparation.columnNames().stream().map(Printout::plain).toList();
    float[] sum = new float[score.space.embedding().width()];
    Arrays.stream(score.atoms).forEach(atom -> Vectors.addScaled(1f / score.size(), atom, sum));
    centre = onAttributes(sum);
  }

  /**
   * The attributes in which an atom differs most from the others. They have their values in the
   * data's units, or for a direction in the atom's.
   */
  String atom(int j) {
    double[] atom = onAttributes(score.atoms[j]);
    boolean byAttribute = score.space.isByAttribute();
    double[] excess = MathArrays.ebeSubtract(atom, centre);
    Arrays.setAll(excess, a -> byAttribute || atom[a] * excess[a] > 0 ? excess[a] : 0);
    Arrays.setAll(excess, a -> isLabel(a) ? Math.max(0, excess[a]) : excess[a]);
    return Arrays.stream(Naming.strongest(score.size() > 1 ? excess : atom, TOP_ATTRIBUTES - 2))
        .mapToObj(
            a ->
                isLabel(a)
                    ? names.get(a)
                    : names.get(a)
                        + " "
                        + (byAttribute
                            ? inDataUnits(a, atom[a])
                            : String.format(Locale.ROOT, "%.2f", atom[a])))
        .collect(Collectors.joining(", "));
  }

  /** What the search chose, as the options that ask for the same. */
  static String choice(KernelScore score, double ridge) {
    Space space = score.space;
    String how =
        switch (space.comparison()) {
          case LEARNED -> "rows by a learned metric";
          case RANKS -> "rows by their attributes' ranks";
          case STANDARDISED -> "rows by their standardised attributes";
          case ROOTS -> "rows by their directions, after square roots";
          default -> "rows by their directions";
        };
    return String.format(
        Locale.ROOT,
        "Compares: %s (to repeat this choice, set compare %s%s, gamma %.3g and ridge %.3g)",
        how,
        space.comparison(),
        space.isByAttribute() ? "" : ", scale " + Choices.word(space.scale()),
        score.gamma > 0 ? score.gamma : 1,
        ridge);
  }

  /** The line that says whether the classifier holds training rows. */
  static String origin(long keptRows) {
    return keptRows == 0
        ? "Holds: only atoms that were learned, and no training rows"
        : "Holds: " + keptRows + " training rows as atoms, which are saved with the classifier";
  }

  /** The attributes that matter, and for each class its held-out results and what sets it apart. */
  Findings findings(
      Examples examples, Block rows, Targets targets, HeldOut heldOut, double[] importance) {
    Schema schema = examples.table().schema();
    IntFunction<String> name = a -> Naming.attribute(schema, a);
    double least = importance[Vectors.largest(importance)] / FAINT;
    int[] important =
        Arrays.stream(Naming.strongest(importance, MOST_IMPORTANT))
            .filter(a -> importance[a] >= least)
            .toArray();
    List<String> lines = new ArrayList<>();
    if (important.length > 0) {
      lines.add("\nImportance  Attribute");
      Arrays.stream(important)
          .forEach(
              a ->
                  lines.add(
                      String.format(
                          Locale.ROOT, "%9.1f%%  %s", 100 * importance[a], plain(name.apply(a)))));
      int rest = schema.codedAttributes() - important.length;
      if (rest > 0) {
        lines.add(
            String.format(
                Locale.ROOT,
                "%9.1f%%  the other %d",
                100 * Math.max(0, 1 - Vectors.sum(Vectors.picked(importance, important))),
                rest));
      }
    }
    List<ClassResult> results = new ArrayList<>();
    if (!targets.isNumeric()) {
      Set<String> matter = Arrays.stream(important).mapToObj(name).collect(Collectors.toSet());
      boolean table =
          score.space.isByAttribute()
              ? rows.width() <= ClassifierSize.NARROW
              : preparation.attributes() <= TableTraits.NARROW;
      IntFunction<Portrait> portraits =
          table ? traits(examples, targets, matter) : wordsAndAtoms(rows, targets);
      double[] shares = targets.means();
      for (int c = 0; c < shares.length; c++) {
        Portrait portrait = shares[c] > 0 ? portraits.apply(c) : new Portrait("", List.of());
        double[] rates = heldOut.recallAndPrecision(c);
        String label = targets.classes().get(c);
        results.add(new ClassResult(label, shares[c], rates[0], rates[1], portrait.description()));
        lines.add(heading(results.get(c), atomsOf(c).length));
        if (!portrait.description().isEmpty()) {
          lines.add("  Set apart by: " + portrait.description());
        }
        lines.addAll(portrait.atoms());
      }
    }
    return new Findings(lines, List.copyOf(results));
  }

  private static String heading(ClassResult result, int atoms) {
    String start =
        "\nClass "
            + plain(result.label())
            + ": "
            + percent(result.share())
            + " of the rows, "
            + atoms
            + " atoms";
    return result.share() > 0
        ? "%s; held-out recall %s, precision %s"
            .formatted(start, percent(result.recall()), percent(result.precision()))
        : start;
  }

  private static String percent(double share) {
    return Double.isNaN(share) ? "unknown" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** How each class's rows differ from all, in the attributes that matter. */
  private static IntFunction<Portrait> traits(
      Examples examples, Targets targets, Set<String> matter) {
    int[] sample = targets.sample(DESCRIBED_ROWS);
    Table rows =
        TableView.weighted(
            TableView.chosen(examples.table(), sample), targets.standingForAll(sample).weights());
    double[] whole = {1};
    List<Description> all =
        TableTraits.of(
            rows,
            t -> new Code(new int[] {targets.groups()[sample[t]]}, whole),
            targets.classes().size());
    return c -> {
      List<Description.Trait> traits =
          all.get(c).traits().stream().filter(trait -> matter.contains(trait.attribute())).toList();
      return new Portrait(traits.isEmpty() ? "" : new Description(traits).toString(), List.of());
    };
  }

  /** The attributes whose means set each class apart, and the atoms that are most like its mean. */
  private IntFunction<Portrait> wordsAndAtoms(Block rows, Targets targets) {
    float[][] covariances;
    try (Workers one = new Workers(1)) {
      covariances = targets.covariances(rows, one);
    }
    return c -> {
      double[] apart = onAttributes(covariances[c]);
      Arrays.setAll(apart, a -> isLabel(a) ? Math.max(0, apart[a]) : apart[a]);
      String words =
          Arrays.stream(Naming.strongest(apart, TOP_ATTRIBUTES))
              .mapToObj(a -> (apart[a] < 0 ? "low " : "") + names.get(a))
              .collect(Collectors.joining(", "));
      int[] own = atomsOf(c);
      double[] likeness =
          Arrays.stream(own)
              .mapToDouble(j -> Vectors.dot(score.atoms[j], covariances[c]))
              .toArray();
      return new Portrait(
          words,
          Arrays.stream(Vectors.descendingOrder(likeness))
              .limit(LEADING_ATOMS)
              .mapToObj(t -> "  atom" + (own[t] + 1) + ": " + atom(own[t]))
              .toList());
    };
  }

  private int[] atomsOf(int group) {
    return IntStream.range(0, score.size()).filter(j -> score.groups[j] == group).toArray();
  }

  private static String plain(String name) {
    return name.replaceAll("\\p{Cntrl}", " ");
  }

  /**
   * An attribute's value to three digits. What is far below the attribute's spread is the rounding
   * of its level, and is dropped.
   */
  private String inDataUnits(int attribute, double level) {
    double[] knots = score.space.embedding().knots()[attribute];
    int magnitude = (int) Math.floor(Math.log10(knots[knots.length - 1] - knots[0]));
    return new BigDecimal(score.space.embedding().value(attribute, level))
        .round(new MathContext(3))
        .setScale(Math.max(6, 4 - magnitude), RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  /**
   * Whether an attribute is the indicator of a label, named "attribute=label". Only its presence is
   * reported.
   */
  private boolean isLabel(int attribute) {
    return names.get(attribute).contains("=");
  }

  private double[] onAttributes(float[] vector) {
    return preparation.joinSigns(Vectors.toDoubles(vector));
  }
}
