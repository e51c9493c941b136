package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.classifiers.Classifier;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.xml.XMLClassifier;
import weka.core.OptionHandler;
import weka.core.Utils;
import weka.core.xml.XMLBasicSerialization;
import weka.core.xml.XMLSerialization;
import weka.experiment.Experiment;
import weka.experiment.PropertyNode;
import weka.experiment.xml.XMLExperiment;

/** Schemes that Weka saves as XML get all their options back, with no complaint. */
class XmlTest {
  @ParameterizedTest
  @CsvSource({
    "weka.classifiers.functions.CNSCClassifier, -N 7 -L 0.1 -scale rows -S 5 -save-model a&b.cnsc",
    "weka.classifiers.functions.CNSCClassifier, ''",
    "weka.clusterers.CNSCClusterer, -N 4 -assign kmeans -solver lars -signed codes -L 0.05 -S 5",
    "weka.filters.unsupervised.attribute.CNSC, -N 4 -I 200 -emit rebuilt -names top -pure -R 2-5",
    "weka.filters.unsupervised.attribute.CNSC, ''",
    "weka.filters.supervised.attribute.CNSCByClass, -N 2 -names numbers -scale rows -R 2-5",
    "weka.filters.unsupervised.attribute.CNSC, -N best -compression gaussian -kd all -kn 9",
    "weka.filters.unsupervised.attribute.BBitMinHash, -B 2 -K 9 -S 5 -V",
    "weka.filters.unsupervised.attribute.StableProjection, -P 1 -K 9 -R 2-5"
  })
  void aSchemeComesBack(Class<?> type, String options) throws Exception {
    OptionHandler scheme = (OptionHandler) type.getConstructor().newInstance();
    scheme.setOptions(Utils.splitOptions(options));

    for (XMLSerialization xml : List.of(new XMLBasicSerialization(), new XMLClassifier())) {
      assertThat(((OptionHandler) throughXml(xml, scheme)).getOptions())
          .isEqualTo(scheme.getOptions());
    }
  }

  @Test
  void anExperimentKeepsItsClassifiersOptions() throws Exception {
    CNSCClassifier classifier = new CNSCClassifier();
    classifier.setOptions(Utils.splitOptions("-N 7 -scale rows -S 5"));
    Experiment experiment = new Experiment();
    experiment.setPropertyPath(new PropertyNode[0]);
    experiment.setPropertyArray(new Classifier[] {classifier});

    Experiment read = (Experiment) throughXml(new XMLExperiment(), experiment);

    assertThat(((OptionHandler) read.getPropertyArrayValue(0)).getOptions())
        .containsExactly("-N", "7", "-scale", "rows", "-S", "5");
  }

  /** Weka prints what it cannot read, and goes on. */
  private static Object throughXml(XMLSerialization xml, Object saved) throws Exception {
    PrintStream out = System.out;
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    System.setOut(new PrintStream(complaints, true, StandardCharsets.UTF_8));
    try {
      Object read = xml.read(xml.toXML(saved).toString());
      assertThat(complaints.toString(StandardCharsets.UTF_8)).doesNotContain("ERROR", "PROBLEM");
      return read;
    } finally {
      System.setOut(out);
    }
  }
}
