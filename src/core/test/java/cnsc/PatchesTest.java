package cnsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;

class PatchesTest {
  private static final int SIDE = 12;

  private static Options.Builder patches() {
    return Options.builder().patch(4).atoms(16).pool(2);
  }

  /** Stripes at a random offset: upright in even rows, and level in odd ones. */
  private static double[][] stripes(int count, long seed) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              double phase = 7 * random.nextDouble();
              return IntStream.range(0, SIDE * SIDE)
                  .mapToDouble(
                      c ->
                          100
                              + 50 * Math.sin(phase + (i % 2 == 0 ? c % SIDE : c / SIDE))
                              + random.nextGaussian())
                  .toArray();
            })
        .toArray(double[][]::new);
  }

  private static Rows namedStripes() {
    return Rows.named(
        Rows.of(stripes(4, 1)),
        IntStream.range(0, SIDE * SIDE).mapToObj(c -> "pixel" + c).toList());
  }

  private static Model fit(Rows images) {
    return Cnsc.fit(images, patches().build());
  }

  @Test
  void theCodeOfOnePatchNearlyMinimisesItsLasso() {
    Random random = new Random(1);
    double[][] rows =
        IntStream.range(0, 300)
            .mapToObj(
                i -> {
                  double[] row = random.doubles(16).toArray();
                  double mean = Arrays.stream(row).average().orElseThrow();
                  double[] centred = Arrays.stream(row).map(value -> value - mean).toArray();
                  return MathArrays.scale(1 / MathArrays.safeNorm(centred), centred);
                })
            .toArray(double[][]::new);
    Model model = fit(Rows.of(rows));
    Model exact =
        Cnsc.fit(
            Rows.of(rows),
            Options.builder()
                .initialAtoms(model.atoms())
                .atoms(16)
                .iterations(0)
                .signed(Options.Signed.ATOMS)
                .scale(Options.Scale.NONE)
                .sparsity(model.lambda())
                .sparsityAs(Options.SparsityAs.LAMBDA)
                .build());

    double ours =
        Arrays.stream(rows)
            .mapToDouble(
                row -> {
                  double[] roots = model.encode(row);
                  double[] code = MathArrays.ebeMultiply(roots, roots);
                  return Math.pow(MathArrays.distance(row, exact.decode(code)), 2)
                      + model.lambda() * Arrays.stream(code).sum();
                })
            .average()
            .orElseThrow();
    assertThat(ours).isBetween(exact.loss(), 1.02 * exact.loss());
  }

  @Test
  void codesIgnoreBrightnessAndThreadsAndSurviveSaving() throws IOException {
    double[][] images = stripes(40, 1);
    Model model = fit(Rows.of(images));
    double[] code = model.encode(images[3]);

    assertThat(model.codeNames()).hasSize(code.length).hasSize(64).endsWith("atom16_r2c2");
    assertThat(model.encoding(Rows.of(images), 2).code(3)).isEqualTo(code);
    assertThat(Model.fromBytes(model.toBytes()).encode(images[3])).isEqualTo(code);
    assertThat(model.encode(Arrays.stream(images[3]).map(value -> value + 64).toArray()))
        .containsExactly(code, within(1e-3));
    assertThat(Cnsc.update(model, Rows.of(stripes(40, 2)), 0, 0, Progress.NONE).patches())
        .isEqualTo(model.patches());
  }

  @Test
  void colourGivesTheSameCodesInPlanesAndInPixels() {
    double[][] grey =
        Arrays.stream(stripes(20, 1))
            .map(
                row ->
                    IntStream.range(0, row.length)
                        .mapToDouble(c -> row[c] + 40 * (c % SIDE + c / SIDE))
                        .toArray())
            .toArray(double[][]::new);
    int n = SIDE * SIDE;
    double[][] pixels =
        Arrays.stream(grey)
            .map(
                row ->
                    IntStream.range(0, 3 * n).mapToDouble(c -> row[c / 3] + 9 * (c % 3)).toArray())
            .toArray(double[][]::new);
    double[][] planes =
        Arrays.stream(pixels)
            .map(
                row -> IntStream.range(0, 3 * n).mapToDouble(c -> row[c % n * 3 + c / n]).toArray())
            .toArray(double[][]::new);

    assertThat(fit(Rows.of(planes)).encode(planes[0]))
        .isEqualTo(fit(Rows.of(pixels)).encode(pixels[0]));
  }

  @Test
  void rebuildingTakesOutMostNoiseAndFillsGaps() {
    Random random = new Random(1);
    double[] clean =
        IntStream.range(0, 80 * 60)
            .mapToDouble(c -> Math.hypot(c % 80 - 40, c / 80 - 30) < 20 ? 200 : 50)
            .toArray();
    double[] noisy =
        Arrays.stream(clean).map(value -> value + 25 * random.nextGaussian()).toArray();
    noisy[500] = Double.NaN;
    double[] rebuilt =
        Cnsc.fit(Rows.of(new double[][] {noisy}), Options.builder().patch(6).image(80, 60).build())
            .rebuild(noisy);

    assertThat(MathArrays.distance(rebuilt, clean) / Math.sqrt(clean.length)).isLessThan(10);
    assertThat(rebuilt[500]).isCloseTo(50, within(20.0));
  }

  @Test
  void aSavedClassifierTellsStripesWhereverTheyLie() throws IOException {
    int[] labels = IntStream.range(0, 30).map(i -> i % 2).toArray();
    Classifier classifier =
        Classifier.fromBytes(
            Cnsc.classifier(
                    Rows.of(stripes(30, 1)),
                    labels,
                    List.of("upright", "level"),
                    patches().build(),
                    Progress.NONE)
                .toBytes());

    assertThat(classifier.attributes()).isEqualTo(SIDE * SIDE);
    assertThat(Arrays.stream(stripes(30, 2)).mapToInt(classifier::classify).toArray())
        .isEqualTo(labels);
  }

  @Test
  void rowsThatDoNotSuitAreRefusedByTheirCause() {
    Rows images = Rows.of(stripes(5, 1));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(images, patches().image(10, 10).build()))
        .withMessageContaining("the rows have 144");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cnsc.fit(images, patches().patch(13).build()))
        .withMessageContaining("does not suit images of 12x12");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fit(Rows.of(new double[3][50])))
        .withMessageContaining("not form a square image");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fit(Rows.of(new double[3][49])))
        .withMessageContaining("all flat");
  }

  @Test
  void rebuildingKeepsAFaintTint() {
    Random random = new Random(1);
    double[] noisy =
        IntStream.range(0, 40 * 40 * 3)
            .mapToDouble(c -> 100 + 10 * (c % 3) + 25 * random.nextGaussian())
            .toArray();
    double[] rebuilt =
        Cnsc.fit(Rows.of(new double[][] {noisy}), patches().set(Map.of("image", "40x40x3")).build())
            .rebuild(noisy);

    assertThat(
            IntStream.range(0, 40 * 40)
                .mapToDouble(p -> rebuilt[3 * p + 2] - rebuilt[3 * p])
                .average()
                .orElseThrow())
        .isCloseTo(20, within(3.0));
  }

  @Test
  void singleValuesAreThoseOfTheRebuiltImagesInAnyOrder() {
    double[][] images = stripes(4, 1);
    Encoding encoding = Cnsc.fitAndEncode(Rows.of(images), patches().build(), Progress.NONE);
    for (int row : new int[] {0, 1, 1, 0}) {
      Arrays.fill(encoding.rebuilt(row), 0);
      assertThat(
              IntStream.range(0, SIDE * SIDE).mapToDouble(c -> encoding.rebuilt(row, c)).toArray())
          .isEqualTo(encoding.model().rebuild(images[row]));
    }
  }

  @Test
  void anUpdatedModelStillTellsOfItsPatches() {
    Rows images = Rows.of(stripes(4, 1));
    Model updated = Cnsc.update(fit(images), images, 0, 0, Progress.NONE);
    assertThat(updated.overview()).contains("4x4, of grey images of 12x12");
  }

  @Test
  void atomsOfPatchesAreMatchedOnAPatchsPixels() {
    Rows images = namedStripes();
    Atoms atoms = Atoms.of(fit(images));
    assertThat(atoms.match(atoms))
        .hasSize(16)
        .allSatisfy(match -> assertThat(match.cosine()).isCloseTo(1, within(1e-6)));
  }

  @Test
  void modelsWithNoAttributeInCommonAreNotMatchedByTheirAtomsNames() {
    Rows images = namedStripes();
    Atoms ofPatches = Atoms.of(fit(images));
    Atoms ofImages = Atoms.of(Cnsc.fit(images, Options.builder().atoms(2).build()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ofPatches.match(ofImages))
        .withMessageContaining("no attribute in common");
  }
}
