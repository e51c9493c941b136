package cnsc.internal.task.explain;

import cnsc.Explanation;
import cnsc.Explanation.Effect;
import cnsc.Schema;
import cnsc.internal.linalg.Vectors;
import cnsc.internal.linalg.Workers;
import cnsc.internal.prepare.ArrayTable;
import cnsc.internal.task.classify.FittedClassifier;
import cnsc.internal.task.classify.Score;
import cnsc.spi.Naming;
import cnsc.spi.Table;
import cnsc.spi.TableView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Explains a classifier's predictions. On a table the attributes are the players of a {@link
 * Shapley} game. A coalition's value is the prediction for a row that has the explained row's
 * values in those attributes, and the usual values in all others.
 */
public final class Explainer {
  /** So many attributes can be read one by one, whatever they hold. A vocabulary is larger. */
  private static final int NARROW = 100;

  /**
   * Each attribute costs two predictions, so that the time grows with the square of their number.
   * Wider rows are images, spectra or genes, and would take about a second each.
   */
  private static final int WIDEST = 750;

  private final FittedClassifier fitted;

  /** Empty if the reasons are atoms. */
  private final List<UsualAttribute> attributes;

  private final double[] usualRow;

  public Explainer(FittedClassifier fitted, Schema schema) {
    this.fitted = fitted;
    List<UsualAttribute> all =
        fitted.patches() == null && !schema.usual().isEmpty()
            ? UsualAttribute.allOf(schema)
            : List.of();
    attributes = isTable(all) ? all : List.of();
    usualRow = new double[schema.width()];
    attributes.forEach(attribute -> attribute.setUsual(usualRow));
  }

  private static boolean isTable(List<UsualAttribute> all) {
    long sparse = all.stream().filter(UsualAttribute::isSparse).count();
    return all.size() <= NARROW || (all.size() <= WIDEST && 2 * sparse < all.size());
  }

  /** Explains each of the answers that the classifier gave to some rows. */
  public List<Explanation> explain(Table rows, double[][] answers, int threads) {
    Explanation[] explanations = new Explanation[rows.size()];
    double[] usual =
        attributes.isEmpty()
            ? new double[0]
            : fitted.answers(new ArrayTable(new double[][] {usualRow}), 1)[0];
    try (Workers workers = new Workers(threads)) {
      workers.run(
          rows.size(),
          Double.POSITIVE_INFINITY,
          (i, scratch) -> {
            int output = Vectors.largest(answers[i]);
            explanations[i] =
                new Explanation(
                    className(output),
                    answers[i][output],
                    attributes.isEmpty() ? Double.NaN : usual[output],
                    attributes.isEmpty()
                        ? byAtom(TableView.chosen(rows, new int[] {i}), output)
                        : byAttribute(rows.values(i), output));
          });
    }
    return List.of(explanations);
  }

  private List<Effect> byAttribute(double[] row, int output) {
    List<UsualAttribute> unusual =
        attributes.stream().filter(attribute -> attribute.differs(row, usualRow)).toList();
    double[] shares =
        Shapley.values(
            unusual.size(),
            coalitions -> {
              double[][] mixed =
                  coalitions.stream().map(own -> mixed(row, unusual, own)).toArray(double[][]::new);
              return Arrays.stream(fitted.answers(new ArrayTable(mixed), 1))
                  .mapToDouble(answer -> answer[output])
                  .toArray();
            });
    return Arrays.stream(Naming.strongest(shares, shares.length))
        .mapToObj(
            a ->
                new Effect(
                    unusual.get(a).name(),
                    unusual.get(a).describe(row),
                    shares[a],
                    className(output)))
        .toList();
  }

  /** The usual row, with a row's own values of some of the players. */
  private double[] mixed(double[] row, List<UsualAttribute> players, BitSet own) {
    double[] mixed = usualRow.clone();
    own.stream().forEach(a -> players.get(a).copy(row, mixed));
    return mixed;
  }

  private List<Effect> byAtom(Table row, int output) {
    try (Workers one = new Workers(1)) {
      return fitted.score().reasons(row, output, one).stream()
          .map(atom -> effect(atom, output))
          .toList();
    }
  }

  private Effect effect(Score.Contribution atom, int output) {
    String name = "atom" + (atom.atom() + 1);
    String group = fitted.classes().isEmpty() ? "" : " of class " + className(atom.group());
    return new Effect(
        name,
        name + group + " (" + atom.description() + ")",
        atom.contribution(),
        className(output));
  }

  private String className(int output) {
    return fitted.classes().isEmpty() ? "" : fitted.classes().get(output);
  }
}
