package cnsc.internal.report;

import cnsc.Description;
import cnsc.Description.Trait;
import cnsc.Schema;
import cnsc.internal.loss.Code;
import cnsc.internal.loss.Constraint;
import cnsc.internal.loss.Dictionary;
import cnsc.internal.loss.poisson.PoissonLoss;
import cnsc.internal.prepare.HashSample;
import cnsc.internal.prepare.Layout;
import cnsc.internal.prepare.Preparation;
import cnsc.spi.Choices.Scale;
import cnsc.spi.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Describes groups of a table's rows by how they differ from all rows. A group is an atom, in which
 * each row counts by its code, or a cluster.
 *
 * <p>An attribute tells as much as the group's mean rank, on a scale from 0 to 1, differs from that
 * of all rows. Ranks make numbers and labels comparable, and give a long tail no advantage.
 */
public final class TableTraits {
  /** Up to so many attributes of one kind can be read one by one, unlike a spectrum's channels. */
  public static final int NARROW = 40;

  /** Measurements have a value in most cells. Words and baskets leave a third or more at 0. */
  private static final double FILLED = 2.0 / 3;

  /** A table of up to this many values is measured whole, in some hundredths of a second. */
  private static final int MOST_VALUES = 500_000;

  /** The sample of a larger table has at least so many rows. */
  private static final int FEWEST_ROWS = 2000;

  /** So many traits with their figures fit on a line. */
  private static final int LISTED = 4;

  /** The standard deviation of ranks that are spread evenly from 0 to 1. */
  private static final double RANK_DEVIATION = Math.sqrt(1.0 / 12);

  /** A trait with the difference of its mean rank, and the standard error of that. */
  private record Finding(Trait trait, double strength, double error) {}

  private final double[][] rows;
  private final double[] weights;
  private final Code[] memberships;
  private final int groups;

  private TableTraits(Table table, IntFunction<Code> memberships, int groups) {
    int most = Math.max(FEWEST_ROWS, MOST_VALUES / table.width());
    int[] places =
        table.size() > most
            ? HashSample.places(table, most)
            : IntStream.range(0, table.size()).toArray();
    rows = Arrays.stream(places).mapToObj(table::values).toArray(double[][]::new);
    weights = Arrays.stream(places).mapToDouble(table::weight).toArray();
    this.memberships = Arrays.stream(places).mapToObj(memberships).toArray(Code[]::new);
    this.groups = groups;
  }

  /**
   * A description of each group, or none if the rows are no table but text, counts, spectra or
   * images. A single group has nothing to differ from, and gets none either.
   *
   * @param memberships how much each row counts in each group
   */
  public static List<Description> of(
      Table table, Dictionary dictionary, IntFunction<Code> memberships, int groups) {
    return groups > 1 && isTable(table, dictionary) ? of(table, memberships, groups) : List.of();
  }

  /** A description of each group, for rows that are known to be a table. */
  public static List<Description> of(Table table, IntFunction<Code> memberships, int groups) {
    return new TableTraits(table, memberships, groups)
        .describe(table.schema(), Preparation.none(table).columnNames());
  }

  /** Known atoms mean the same whichever rows use them, and signed ones are those of patches. */
  private static boolean isTable(Table table, Dictionary dictionary) {
    Preparation preparation = dictionary.preparation();
    boolean counts = preparation.scale() == Scale.TFIDF || dictionary.loss() instanceof PoissonLoss;
    Constraint constraint = dictionary.constraint();
    if (counts
        || preparation.zerosAreMissing()
        || constraint.signedAtoms()
        || !constraint.fixed().isEmpty()) {
      return false;
    }
    long numbers = IntStream.range(0, table.width()).filter(c -> !table.isIndicator(c)).count();
    boolean filled = numbers < table.width() || Layout.nonzerosPerRow(table) > FILLED * numbers;
    return preparation.scale() == Scale.RANGE
        || (filled && (numbers <= NARROW || preparation.scale() == Scale.ATTRIBUTES));
  }

  private List<Description> describe(Schema schema, List<String> columnNames) {
    List<Finding[]> byAttribute = new ArrayList<>();
    int column = 0;
    for (Schema.Attribute attribute :
        schema.attributes().stream().filter(Schema.Attribute::isCoded).toList()) {
      byAttribute.add(
          attribute.isNominal()
              ? ofLabels(attribute, column)
              : ofNumber(columnNames.get(column), column));
      column += attribute.columnNames().size();
    }
    return IntStream.range(0, groups)
        .mapToObj(g -> strongest(byAttribute.stream().map(findings -> findings[g]).toList()))
        .toList();
  }

  /** Beside the strongest trait stand those that are beyond chance, and not faint beside it. */
  private static Description strongest(List<Finding> findings) {
    List<Finding> sorted =
        findings.stream()
            .filter(finding -> finding.strength() > finding.error() / 10)
            .sorted(Comparator.comparingDouble(Finding::strength).reversed())
            .limit(LISTED)
            .toList();
    return new Description(
        sorted.stream()
            .filter(
                f ->
                    f.strength() >= Math.min(sorted.get(0).strength(), 2 * f.error())
                        && f.strength() >= sorted.get(0).strength() / LISTED)
            .map(Finding::trait)
            .toList());
  }

  /** Ranks that point the other way than the means would make the wording untrue, and count 0. */
  private Finding[] ofNumber(String name, int column) {
    double[] values = column(column);
    Means means = new Means(values);
    Means ranks = new Means(ranks(values));
    Finding[] findings = new Finding[groups];
    Arrays.setAll(
        findings,
        g ->
            new Finding(
                new Description.Mean(name, means.of(g), means.overall()),
                ranks.excess(g) * Math.signum(means.excess(g)),
                ranks.error(g)));
    return findings;
  }

  /** For each group, the label that gains most in it. Its mean rank gains half as much. */
  private Finding[] ofLabels(Schema.Attribute attribute, int firstColumn) {
    Finding[] best = new Finding[groups];
    Arrays.fill(best, new Finding(new Description.Part(attribute.name(), 0), 0, 0));
    for (int l = 0; l < attribute.labels().size(); l++) {
      Means shares = new Means(column(firstColumn + l));
      for (int g = 0; g < groups; g++) {
        if (shares.excess(g) / 2 > best[g].strength()) {
          Trait trait =
              new Description.Label(
                  attribute.name(), attribute.labels().get(l), shares.of(g), shares.overall());
          best[g] = new Finding(trait, shares.excess(g) / 2, shares.error(g));
        }
      }
    }
    return best;
  }

  private double[] column(int column) {
    return Arrays.stream(rows).mapToDouble(row -> row[column]).toArray();
  }

  /** Each value's rank from 0 to 1, at the middle of its ties. A gap stays one. */
  private static double[] ranks(double[] values) {
    double[] sorted =
        Arrays.stream(values).filter(value -> !Double.isNaN(value)).sorted().toArray();
    return Arrays.stream(values)
        .map(
            value ->
                Double.isNaN(value)
                    ? value
                    : (below(sorted, value) + below(sorted, Math.nextUp(value)))
                        / (2.0 * sorted.length))
        .toArray();
  }

  private static int below(double[] sorted, double value) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The weighted means of one column without its gaps, in each group and in all rows. */
  private final class Means {
    private final double[] sums = new double[groups];
    private final double[] sizes = new double[groups];
    private final double[] squaredSizes = new double[groups];
    private double sum;
    private double size;

    Means(double[] values) {
      for (int i = 0; i < values.length; i++) {
        if (!Double.isNaN(values[i])) {
          add(values[i], weights[i], memberships[i]);
        }
      }
    }

    private void add(double value, double weight, Code code) {
      sum += weight * value;
      size += weight;
      for (int t = 0; t < code.atoms().length; t++) {
        int g = code.atoms()[t];
        double share = weight * Math.max(0, code.values()[t]);
        sums[g] += share * value;
        sizes[g] += share;
        squaredSizes[g] += share * share;
      }
    }

    double of(int group) {
      return sums[group] / sizes[group];
    }

    double overall() {
      return sum / size;
    }

    double excess(int group) {
      return of(group) - overall();
    }

    /** The standard error of a group's mean rank, by Kish's effective number of rows. */
    double error(int group) {
      return RANK_DEVIATION * Math.sqrt(squaredSizes[group]) / sizes[group];
    }
  }
}
