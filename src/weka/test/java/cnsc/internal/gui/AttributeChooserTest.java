package cnsc.internal.gui;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.weka.FilterJob;
import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weka.core.Environment;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;
import weka.filters.unsupervised.attribute.StringToWordVector;

/** Which attribute the tab takes for the class, as the data in Preprocess changes. */
class AttributeChooserTest {
  private final AttributeChooser chooser =
      new AttributeChooser(() -> new FilterJob(Map.of(), new Environment()), () -> {});

  private static Instances arff(String relation, String attributes, String rows)
      throws IOException {
    return new Instances(
        new StringReader("@relation " + relation + "\n" + attributes + "\n@data\n" + rows));
  }

  private static Instances texts() throws IOException {
    return arff(
        "news",
        "@attribute text string\n@attribute topic {corn,other}",
        "'corn zone',corn\n'a zone',other\n");
  }

  private static Instances filtered(Instances data, Filter filter) throws Exception {
    filter.setInputFormat(data);
    return Filter.useFilter(data, filter);
  }

  private String classAfter(Instances data) {
    chooser.setData(data);
    return chooser.classIndex() < 0 ? "none" : chooser.data().classAttribute().name();
  }

  @Test
  void theClassKeepsItsNameWhereAFilterMovesIt() throws Exception {
    assertThat(classAfter(texts())).isEqualTo("topic");
    assertThat(classAfter(filtered(texts(), new StringToWordVector()))).isEqualTo("topic");
  }

  @Test
  void noOtherAttributeStandsInForARemovedClassAndUndoBringsItBack() throws Exception {
    Remove remove = new Remove();
    remove.setAttributeIndices("last");
    Instances unlabelled = filtered(texts(), remove);
    chooser.setData(texts());

    assertThat(classAfter(unlabelled)).isEqualTo("none");
    assertThat(classAfter(filtered(unlabelled, new StringToWordVector()))).isEqualTo("none");
    assertThat(classAfter(texts())).isEqualTo("topic");
  }

  @Test
  void anotherFileStartsWithItsLastAttribute() throws Exception {
    chooser.setData(texts());

    assertThat(classAfter(arff("other", "@attribute x real\n@attribute y real", "1,2\n")))
        .isEqualTo("y");
  }
}
