package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cnsc.Model;
import cnsc.Progress;
import cnsc.internal.files.TableFiles;
import cnsc.internal.picture.AtomPictures;
import cnsc.internal.picture.ImageShape;
import java.awt.Color;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.functions.CNSCClassifier;
import weka.clusterers.CNSCClusterer;
import weka.core.Environment;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Patch coding through Weka's filter, classifier and tab. */
class PatchesTest {
  private static final String OPTIONS = "-patch 3 -pool 2 -N 6";

  private final Instances images = Tables.stripes(40, 1);

  @TempDir Path folder;

  private Instances filtered(String options, Object... more) throws Exception {
    return Tables.fit(Tables.filter(options, more), images);
  }

  @Test
  void codesAreTheCoresForEachAtomAndCellInBatchesAndFromASavedModel() throws Exception {
    Path file = folder.resolve("m.cnsc");
    Path atoms = folder.resolve("atoms.arff");
    Instances codes = filtered(OPTIONS, "-save-model", file, "-export-atoms", atoms);

    assertThat(Tables.names(codes))
        .hasSize(6 * 4 + 1)
        .map(name -> name.replaceAll("(_low)?_x\\dy\\d", ""))
        .startsWith("atom1_r1c1")
        .endsWith("atom6_r2c2", "class");
    assertThat(codes.get(3).toDoubleArray())
        .startsWith(Model.load(file).encode(Arrays.copyOf(images.get(3).toDoubleArray(), 64)));
    assertThat(Tables.values(filtered("-load-model", file))).isDeepEqualTo(Tables.values(codes));
    assertThat(Tables.values(TableFiles.read(atoms))).hasDimensions(6, 9);
    assertThat(filtered(OPTIONS, "-initial-atoms", atoms).numAttributes())
        .isEqualTo(codes.numAttributes());
  }

  @Test
  void theResidualIsTheDistanceToTheRebuiltImage() throws Exception {
    Instances rebuilt = filtered(OPTIONS + " -emit rebuilt");
    Instances residuals = filtered(OPTIONS + " -emit residual");

    assertThat(Tables.names(rebuilt)).isEqualTo(Tables.names(images));
    assertThat(residuals.get(0).value(65))
        .isCloseTo(
            MathArrays.distance(images.get(0).toDoubleArray(), rebuilt.get(0).toDoubleArray()),
            within(1e-6));
  }

  @Test
  void aWrongShapeIsRefusedByItsOption() {
    assertThatThrownBy(() -> filtered("-patch 3 -image 7x5")).hasMessageContaining("-image");
    assertThatThrownBy(() -> filtered("-patch 9")).hasMessageContaining("-patch");
    assertThatThrownBy(() -> new CNSCClusterer().setOptions(new String[] {"-patch", "3"}))
        .hasMessageContaining("-patch");
  }

  @Test
  void aSerialisedClassifierOfPatchesTellsTheStripesOfNewImages() throws Exception {
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.setOptions(Utils.splitOptions(OPTIONS));
    classifier.buildClassifier(images);
    var copy = AbstractClassifier.makeCopy(classifier);

    assertThat(copy.toString()).contains("_r1c");
    for (Instance image : new Instances(Tables.stripes(60, 1), 40, 20)) {
      assertThat(copy.classifyInstance(image)).isEqualTo(image.classValue());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theTabSumsAnAtomOverTheGridAndDrawsRowsInTheirColours(int channels) throws Exception {
    FilterJob job = new FilterJob(Tables.filter(OPTIONS).optionTexts(), new Environment());
    CodedData coded =
        CodedData.of(job, Tables.stripes(40, channels), Progress.NONE, Remarks.PRINTED);
    double[] row = coded.original(0);
    Color pixel =
        new Color(
            AtomPictures.row(coded.model(), new ImageShape(8, 8, false), row, row).getRGB(0, 0));

    assertThat(StatUtils.sum(coded.uses(0)))
        .isCloseTo(StatUtils.sum(coded.encoding().code(0)), within(1e-9));
    assertThat(coded.meanCodeByClass().get("level")).hasSize(6);
    assertThat(AtomPictures.of(coded.model(), Optional.empty()).count()).isEqualTo(6);
    assertThat(pixel.getRed() == pixel.getBlue()).isEqualTo(channels == 1);
  }
}
