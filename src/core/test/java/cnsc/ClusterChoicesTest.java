package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the clusterer chooses on numeric tables that are awkward for a graph of neighbours. */
class ClusterChoicesTest {
  private static final int SMALL_GROUP = 7;

  /** Kinds of tables, with their number of groups. */
  enum Kind {
    ONE_BLOB(1, random -> table(300, 5, (i, a) -> 10 + random.nextGaussian())),
    ONE_SKEWED_BLOB(1, random -> table(200, 3, (i, a) -> Math.exp(random.nextGaussian()))),
    ONE_ROUNDED_BLOB(1, random -> table(400, 2, (i, a) -> answer(3 + random.nextGaussian()))),
    ANSWERS(
        3,
        random ->
            table(
                900,
                4,
                (i, a) -> answer(((i + a) % 3 == 0 ? 4.5 : 1.5) + 0.7 * random.nextGaussian()))),
    REPEATED_ROWS(
        3,
        random -> repeated(table(60, 4, (i, a) -> 4 * ((i + a) % 3) + random.nextGaussian()), 12)),
    THREE_DISTINCT_ROWS(3, random -> repeated(table(3, 4, (i, a) -> random.nextDouble()), 30)),
    SMALL_GROUPS(
        3, random -> table(36, 9, (i, a) -> ((i + a) % 3 == 0 ? 13 : 10) + random.nextGaussian())),
    ONE_TOPIC(1, random -> texts(200, 1, random)),
    FEW_TEXTS(3, random -> texts(36, 3, random)),
    SMALL_DISTANT_GROUP(3, ClusterChoicesTest::smallGroup);

    final int groups;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    final Function<Random, double[][]> draw;

    Kind(int groups, Function<Random, double[][]> draw) {
      this.groups = groups;
      this.draw = draw;
    }
  }

  private static double[][] table(int rows, int width, ToDoubleBiFunction<Integer, Integer> cell) {
    return IntStream.range(0, rows)
        .mapToObj(
            i -> IntStream.range(0, width).mapToDouble(a -> cell.applyAsDouble(i, a)).toArray())
        .toArray(double[][]::new);
  }

  private static double answer(double value) {
    return Math.max(1, Math.min(5, Math.rint(value)));
  }

  private static double[][] repeated(double[][] rows, int times) {
    return IntStream.range(0, times * rows.length)
        .mapToObj(i -> rows[i % rows.length])
        .toArray(double[][]::new);
  }

  /** Counts of 300 words. Each topic has its own third of them five times as often. */
  private static double[][] texts(int rows, int topics, Random random) {
    double[] rates = random.doubles(300, 0, 0.1).toArray();
    return table(
        rows,
        rates.length,
        (i, a) ->
            random.doubles(a % 3 == i % topics ? 5 : 1).filter(draw -> draw < rates[a]).count());
  }

  private static double[][] smallGroup(Random random) {
    double[][] centres = table(3, 8, (c, a) -> (c == 2 ? 12 : 6) * random.nextDouble());
    return table(
        300 + SMALL_GROUP,
        8,
        (i, a) -> centres[i < SMALL_GROUP ? 2 : i % 2][a] + 0.3 * random.nextGaussian());
  }

  private static Clusters cluster(double[][] data, int clusters, Assignment rule) {
    return Cnsc.cluster(Rows.of(data), clusters, rule, Options.builder().build(), Progress.NONE);
  }

  /** The count is the same under every rule, and this one needs the least time. */
  @ParameterizedTest
  @EnumSource(Kind.class)
  void theGroupsAreCountedInNineOfTenTrials(Kind kind) {
    assertThat(
            IntStream.range(0, 10)
                .mapToObj(seed -> kind.draw.apply(new Random(7919L * seed)))
                .map(data -> cluster(data, -1, Assignment.STRONGEST).size()))
        .filteredOn(count -> count == kind.groups)
        .hasSizeGreaterThanOrEqualTo(9);
  }

  @Test
  void aSmallDistantGroupIsACluster() {
    double[][] data = smallGroup(new Random(1));
    assertThat(cluster(data, 3, Assignment.AUTO).sizes()).containsExactly(150, 150, SMALL_GROUP);
    assertThat(cluster(data, -1, Assignment.AUTO).sizes()).containsExactly(150, 150, SMALL_GROUP);
  }

  @Test
  void manyTextsGetSeveralAtomsACluster() {
    Random random = new Random(1);
    assertThat(cluster(texts(90, 3, random), 3, Assignment.AUTO).model().size()).isEqualTo(3);
    Clusters many = cluster(texts(900, 3, random), 3, Assignment.AUTO);
    assertThat(many.model().size()).isEqualTo(9);
    assertThat(many.model().toString()).contains("spectral, because there are 300 rows");
    assertThat(many.sizes()).containsExactly(new double[] {300, 300, 300}, within(10.0));
  }

  /** Two unit Gaussians that are 3 apart have the log odds 3·x, with x from their midpoint. */
  @ParameterizedTest
  @EnumSource(names = {"AUTO", "MIXTURE", "KMEANS"})
  void membershipsSayHowOftenRowsAreAssignedRightly(Assignment rule) {
    Random random = new Random(1);
    double[][] data =
        table(600, 2, (i, a) -> 10 + (a == 0 ? 3 * (i % 2) : 0) + random.nextGaussian());
    Clusters clusters = cluster(data, 2, rule);
    int right = clusters.assignCode(clusters.model().encode(new double[] {13, 10}));
    double overstated = 0;
    for (double[] row : data) {
      double[] code = clusters.model().encode(row);
      int cluster = clusters.assignCode(code);
      double truth = 1 / (1 + Math.exp((cluster == right ? -3 : 3) * (row[0] - 11.5)));
      overstated += (clusters.membershipsOfCode(code)[cluster] - truth) / data.length;
    }
    assertThat(overstated).isBetween(-0.025, 0.025);
  }

  /** The first 48 rows are in groups of six, which is fewer than a row has neighbours. */
  @Test
  void rowsOfSmallCleanGroupsAreCertainOfTheirNeighbours() {
    Random random = new Random(1);
    double[][] data =
        table(108, 9, (i, a) -> (a == Math.min(i / 6, 8) ? 10 : 1) + 0.2 * random.nextGaussian());
    Clusters clusters = cluster(data, 9, Assignment.NEIGHBOURS);
    for (double[] row : Arrays.copyOf(data, 48)) {
      double[] code = clusters.model().encode(row);
      assertThat(clusters.membershipsOfCode(code)[clusters.assignCode(code)]).isGreaterThan(0.95);
    }
  }

  @Test
  void theTopAttributeOfAClusterIsItsMarker() {
    Random random = new Random(1);
    double[][] data =
        table(
            300,
            8,
            (i, a) ->
                a < 3
                    ? (a == i % 3 ? 15 : 10) + random.nextGaussian()
                    : Math.exp(random.nextGaussian()));
    assertThat(cluster(data, 3, Assignment.AUTO).toString())
        .contains("%  attribute1 15.0 (all: 11.6)", "%  attribute2 15.1", "%  attribute3 14.9");
  }
}
