package cnsc.guard;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.files.TableFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.CNSC;

/** Two hosts that share no code but the core give the same codes. */
class HostsAgreeIT {
  private static final Path ROOT = Path.of(System.getProperty("cnsc.root"));

  @Test
  void theCommandLinesCodesAreWekas(@TempDir Path folder) throws Exception {
    Path file = ROOT.resolve("examples/data/fashion-test.arff.gz");
    Packaged.java(
        folder,
        "-jar",
        Packaged.JAR,
        "fit",
        file.toString(),
        "--model",
        "m.cnsc",
        "--output",
        "codes.arff");
    Instances images = TableFiles.read(file);
    images.setClassIndex(images.numAttributes() - 1);
    CNSC filter = new CNSC();
    filter.setInputFormat(images);
    assertThat(values(TableFiles.read(folder.resolve("codes.arff"))))
        .isDeepEqualTo(values(Filter.useFilter(images, filter)));
  }

  private static double[][] values(Instances data) {
    return data.stream().map(Instance::toDoubleArray).toArray(double[][]::new);
  }
}
