package cnsc;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.Options.Signed;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes meet the optimality conditions of J, whatever the atoms are like. */
class EncoderTest {
  private static final double PROMISED = 5e-5;

  static IntStream seeds() {
    return IntStream.range(0, 90);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void codesAreOptimal(int seed) {
    Random random = new Random(seed);
    int count = seed < 60 ? 1 + random.nextInt(45) : 128 + random.nextInt(100);
    int width = 1 + random.nextInt(70);
    boolean signed = seed % 5 == 4;
    double[][] data = Matrices.thinned(40, width, seed % 2 == 0 ? 1 : 0.3, seed);
    Options options =
        Options.builder()
            .atoms(count)
            .sparsity(new double[] {0, 0.01, 0.2}[random.nextInt(3)])
            .signed(signed ? Signed.CODES : Signed.NONE)
            .initialAtoms(awkwardAtoms(count, width, seed))
            .iterations(0)
            .build();
    Model model = Cnsc.fit(seed % 4 == 1 ? Matrices.sparse(data) : Rows.of(data), options);

    double tolerance = PROMISED * Math.sqrt(Matrices.energy(data) / data.length);
    for (double[] row : data) {
      assertThat(violation(model, row, signed)).isLessThanOrEqualTo(tolerance);
    }
  }

  /** In turn: independent atoms, nearly parallel ones, and a set with a duplicate. */
  private static double[][] awkwardAtoms(int count, int width, int seed) {
    double[][] atoms = Matrices.uniform(count, width, seed + 100);
    if (seed % 3 == 1) {
      Arrays.fill(atoms, atoms[0]);
      return Matrices.noisy(atoms, 0.05, seed);
    }
    if (seed % 3 == 2) {
      atoms[count - 1] = atoms[0];
    }
    return atoms;
  }

  private static double violation(Model model, double[] row, boolean signed) {
    double[] code = model.encode(row);
    return Matrices.violation(
        Matrices.residual(row, code, model.atoms()), code, model.atoms(), model.lambda(), signed);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.03})
  void aRowGetsTheSameBitsAloneAndInAnyBatch(double density) {
    double[][] data = Matrices.thinned(700, 301, density, 1);
    Model model = Cnsc.fit(Rows.of(data), Options.builder().atoms(19).iterations(5).build());
    double[][] alone = Arrays.stream(data).map(model::encode).toArray(double[][]::new);
    assertThat(model.encode(Rows.of(data))).isDeepEqualTo(alone);
    assertThat(model.encode(Matrices.sparse(data))).isDeepEqualTo(alone);
    assertThat(model.encode(Rows.of(Arrays.copyOfRange(data, 3, 40))))
        .isDeepEqualTo(Arrays.copyOfRange(alone, 3, 40));
  }
}
