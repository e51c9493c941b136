package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every loss promises, in memory, in passes and as an update. */
class LossContractTest {
  private static final int ATOMS = 4;
  private static final double[][] PARTS = Matrices.thinned(ATOMS, 40, 0.4, 1);

  /** A loss, with the data that calls for it. */
  enum Kind {
    SQUARED(Options.Loss.SQUARED, 0, false, ATOMS),
    LARGE(Options.Loss.SQUARED, 0, false, 130),
    GAPS(Options.Loss.SQUARED, 0.3, false, ATOMS),
    LARGE_WITH_GAPS(Options.Loss.SQUARED, 0.1, false, 130),
    RATINGS(Options.Loss.SQUARED, 0.5, true, ATOMS),
    COUNTS(Options.Loss.KL, 0, false, ATOMS),
    COUNTS_WITH_GAPS(Options.Loss.KL, 0.3, false, ATOMS),
    LISTED_COUNTS(Options.Loss.KL, 0.5, true, ATOMS);

    private final Options.Loss loss;
    private final double hidden;
    private final boolean zerosAreMissing;
    private final int atoms;

    Kind(Options.Loss loss, double hidden, boolean zerosAreMissing, int atoms) {
      this.loss = loss;
      this.hidden = hidden;
      this.zerosAreMissing = zerosAreMissing;
      this.atoms = atoms;
    }

    Options.Builder options() {
      return Options.builder()
          .loss(loss)
          .atoms(atoms)
          .scale(Options.Scale.NONE)
          .sparsity(loss == Options.Loss.KL ? 0 : atoms > ATOMS ? 0.1 : 0.01)
          .zeros(zerosAreMissing ? Options.Zeros.MISSING : Options.Zeros.OBSERVED);
    }

    double[][] rows(int count, long seed) {
      Random random = new Random(seed);
      double[][] rows =
          Matrices.noisy(
              atoms > ATOMS
                  ? Matrices.product(
                      Matrices.thinned(3 * count, atoms, 0.02, seed),
                      Matrices.thinned(atoms, 40, 0.4, 1))
                  : Matrices.product(Matrices.uniform(count, ATOMS, seed), PARTS),
              0.1,
              seed + 1);
      for (double[] row : rows) {
        Arrays.setAll(
            row,
            c ->
                random.nextDouble() < hidden
                    ? (zerosAreMissing ? 0 : Double.NaN)
                    : Math.floor(20 * row[c]));
      }
      return rows;
    }
  }

  /** How the rows reach the loss. */
  enum Way {
    IN_MEMORY,
    IN_PASSES,
    AS_UPDATE;

    Model fit(Kind kind, Rows rows, int threads) {
      Options.Builder options =
          kind.options().threads(threads).sampleRows(kind.atoms > ATOMS ? 500 : 170);
      return switch (this) {
        case IN_MEMORY -> Cnsc.fit(rows, options.build());
        case IN_PASSES -> Cnsc.fit(Rows.inPasses(List.of(rows)), options.build());
        case AS_UPDATE ->
            Cnsc.update(
                Cnsc.fit(Rows.of(kind.rows(150, 9)), options.build()),
                rows,
                0.5,
                threads,
                Progress.NONE);
      };
    }
  }

  static Stream<Arguments> kindsAndWays() {
    return Stream.of(Kind.values())
        .flatMap(kind -> Stream.of(Way.values()).map(way -> Arguments.of(kind, way)));
  }

  @ParameterizedTest
  @MethodSource("kindsAndWays")
  void theLossFallsAndNeitherStorageNorThreadsNorBatchesChangeABit(Kind kind, Way way)
      throws IOException {
    double[][] rows = kind.rows(300, 2);
    Model model = way.fit(kind, Rows.of(rows), 1);
    double[][] batch = Model.fromBytes(model.toBytes()).encode(Matrices.sparse(rows));

    assertThat(model.loss())
        .isLessThan(Cnsc.fit(Rows.of(rows), kind.options().iterations(0).build()).loss())
        .isLessThan(1.3 * Cnsc.fit(Rows.of(rows), kind.options().build()).loss());
    assertThat(model.history().get(model.history().size() - 1).loss())
        .isLessThan(Math.max(model.history().get(0).loss(), 1.1 * model.loss()));
    assertThat(way.fit(kind, Matrices.sparse(rows), 2).atoms()).isDeepEqualTo(model.atoms());
    for (int i = 0; i < rows.length; i += 7) {
      assertThat(model.encode(rows[i])).isEqualTo(batch[i]);
    }
  }

  @ParameterizedTest
  @MethodSource("kindsAndWays")
  void weightsEqualRepetition(Kind kind, Way way) {
    double[][] rows = kind.rows(200, 2);
    double[] weights = IntStream.range(0, rows.length).mapToDouble(i -> 1 + i % 3).toArray();
    double[][] repeated =
        IntStream.range(0, rows.length)
            .boxed()
            .flatMap(i -> Collections.nCopies(1 + i % 3, rows[i]).stream())
            .toArray(double[][]::new);

    assertThat(way.fit(kind, Rows.weighted(Rows.of(rows), weights), 0).loss())
        .isCloseTo(way.fit(kind, Rows.of(repeated), 0).loss(), withinPercentage(3));
  }

  @ParameterizedTest
  @EnumSource
  void theTrainingCodesAreThoseOfALaterEncoding(Kind kind) {
    Rows rows = Rows.of(kind.rows(300, 2));
    Encoding fitted = Cnsc.fitAndEncode(rows, kind.options().build(), Progress.NONE);

    assertThat(fitted.codes()).isDeepEqualTo(fitted.model().encode(rows));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQUARED", "GAPS", "RATINGS", "COUNTS", "LISTED_COUNTS"})
  void anUpdateLeavesKnownAtomsAloneAndTheOptionsFitAgain(Kind kind) {
    Rows rows = Rows.of(kind.rows(200, 2));
    Model first =
        Cnsc.fit(
            rows,
            kind.options()
                .dictionary(Atoms.of(List.of(), Rows.of(Arrays.copyOf(PARTS, 2))))
                .extraAtoms(2)
                .build());
    Model second = Cnsc.update(first, Rows.of(kind.rows(200, 5)), 0, 0, Progress.NONE);

    assertThat(second.atom(1)).isEqualTo(first.atom(1));
    assertThat(second.atom(3)).isNotEqualTo(first.atom(3));
    assertThat(Cnsc.fit(rows, Options.builder().set(second.options()).build()).size())
        .isEqualTo(ATOMS);
  }
}
