package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cnsc.internal.loss.Dictionary;
import cnsc.internal.prepare.ArrayTable;
import cnsc.spi.Row;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold on any data. {@code -Dcnsc.cases=N} runs more cases. */
class PropertiesTest {
  private Random random = new Random(0);

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("cnsc.cases", 120));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void outputsAreFiniteTrueAndOptimal(int seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    double[][] data = data();
    double[] weights =
        random.doubles(data.length).map(u -> seed % 3 == 0 ? Math.floor(4 * u) * u : 1).toArray();
    weights[0] = 1;
    Options.Scale scale =
        pick(
            Options.Scale.NONE,
            Options.Scale.NONE,
            Options.Scale.ROWS,
            Options.Scale.ATTRIBUTES,
            Options.Scale.LOG_ROWS,
            Options.Scale.TFIDF,
            Options.Scale.RANGE);
    Options.Solver solver =
        random.nextBoolean() ? Options.Solver.COORDINATE : pick(Options.Solver.values());
    boolean multiplies = solver == Options.Solver.MULTIPLICATIVE || solver == Options.Solver.LARS;
    Options.Signed signed =
        multiplies || random.nextBoolean() ? Options.Signed.NONE : pick(Options.Signed.values());
    Options options =
        Options.builder()
            .atoms(
                seed % 40 == 7 && solver == Options.Solver.COORDINATE
                    ? 130
                    : 1 + random.nextInt(12))
            .sparsity(pick(0.0, 0.01, 0.2))
            .scale(scale)
            .solver(solver)
            .signed(signed)
            .iterations(40)
            .seed(seed)
            .build();
    Encoding fitted =
        Cnsc.fitAndEncode(
            Rows.weighted(random.nextBoolean() ? Matrices.sparse(data) : Rows.of(data), weights),
            options,
            Progress.NONE);

    check(fitted, data, weights, signed == Options.Signed.CODES || signed == Options.Signed.BOTH);
  }

  private static void check(Encoding fitted, double[][] data, double[] weights, boolean signed) {
    Model model = fitted.model();
    Dictionary dictionary = model.fitted().dictionary();
    double unit = dictionary.preparation().unit();
    double[][] atoms = model.atoms();
    double loss = 0;
    double energy = 0;
    for (int i = 0; i < data.length; i++) {
      Row prepared = new Row();
      new ArrayTable(data).read(i, prepared);
      dictionary.preparation().apply(prepared);
      double[] code = MathArrays.scale(1 / unit, fitted.code(i));
      double[] residual = Matrices.residual(prepared.toArray(atoms[0].length), code, atoms);
      assertThat(Arrays.stream(code)).allMatch(Double::isFinite);
      assertThat(Arrays.stream(fitted.rebuilt(i))).noneMatch(value -> Double.isInfinite(value));
      loss +=
          weights[i]
              * (Arrays.stream(residual).filter(Double::isFinite).map(x -> x * x).sum()
                  + dictionary.constraint().lambda() * Arrays.stream(code).map(Math::abs).sum());
      energy += weights[i] * prepared.squaredLength();
      if (Arrays.stream(residual).allMatch(Double::isFinite)) {
        assertThat(
                Matrices.violation(residual, code, atoms, dictionary.constraint().lambda(), signed))
            .isLessThanOrEqualTo(5e-5 * Math.max(dictionary.typicalLength(), prepared.length()));
      }
    }
    assertThat(model.loss()).isCloseTo(energy > 0 ? loss / energy : 0, within(1e-5));
  }

  /** Mixes of a few parts, with any of signs, gaps, duplicates, heavy rows and odd units. */
  private double[][] data() {
    int width = 1 + random.nextInt(25);
    double[][] data =
        Matrices.mixes(
            Matrices.thinned(1 + random.nextInt(6), width, 0.6, random.nextLong()),
            1 + random.nextInt(80),
            pick(0.0, 0.01, 0.5),
            random.nextLong());
    double shift = pick(0.0, 0.0, 0.3);
    double gaps = pick(0.0, 0.0, 0.1, 0.7);
    double size = pick(1.0, 1e-9, 1e12);
    double spread = pick(0.0, 0.0, 4.0);
    double[] units = random.doubles(width).map(u -> size * Math.pow(10, spread * u)).toArray();
    boolean duplicates = random.nextInt(4) == 0;
    data[0] = MathArrays.scale(pick(1.0, 1.0, 1000.0), data[0]);
    return IntStream.range(0, data.length)
        .mapToObj(i -> data[duplicates ? i % 3 : i])
        .map(
            row ->
                IntStream.range(0, width)
                    .mapToDouble(
                        c -> random.nextDouble() < gaps ? Double.NaN : (row[c] - shift) * units[c])
                    .toArray())
        .toArray(double[][]::new);
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
