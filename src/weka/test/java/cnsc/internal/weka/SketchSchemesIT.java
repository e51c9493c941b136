package cnsc.internal.weka;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The installed sketches on a dense table, whose class follows from its nominal attribute. */
class SketchSchemesIT {
  private static final String ALL_RIGHT =
      "(?s)cross-validation.*Correctly Classified Instances +60 ";

  @Test
  void theLabelCountsInTheDistancesAndHashingIsRefused(@TempDir Path home) throws Exception {
    Random random = new Random(1);
    InstalledWeka weka = InstalledWeka.install(home);
    weka.write(
        "colour.arff",
        Tables.arff(
            "x real; y real; colour {red,blue}; class {a,b}",
            IntStream.range(0, 60)
                .mapToObj(
                    i ->
                        random.nextDouble()
                            + ","
                            + random.nextDouble()
                            + (i % 2 == 0 ? ",red,a" : ",blue,b"))
                .collect(joining(";"))));
    String search = "weka.core.neighboursearch.LinearNNSearch -A weka.core.";

    assertThat(weka.run("weka.classifiers.lazy.IBk -t colour.arff -A", search + "SampledDistance"))
        .containsPattern(ALL_RIGHT);
    assertThat(
            weka.run(
                "weka.classifiers.meta.FilteredClassifier -t colour.arff -F .StableProjection -W"
                    + " weka.classifiers.lazy.IBk -- -A",
                search + "StableDistance"))
        .containsPattern(ALL_RIGHT);
    InstalledWeka.Result hashed = weka.java("weka.Run .BBitMinHash -i colour.arff -o out.arff");
    assertThat(hashed.status()).isOne();
    assertThat(hashed.errors()).contains("nearly the same in all rows");
    assertThat(home.resolve("out.arff")).doesNotExist();
  }
}
