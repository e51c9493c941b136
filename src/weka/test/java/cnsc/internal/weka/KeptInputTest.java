package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.arff;
import static cnsc.internal.weka.Tables.filter;
import static cnsc.internal.weka.Tables.fit;
import static cnsc.internal.weka.Tables.names;
import static cnsc.internal.weka.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.filters.Filter;
import weka.filters.supervised.attribute.CNSCByClass;

/** The outputs that keep the input: -append and -emit filled. */
class KeptInputTest {
  private static Instances stored(Instances data, boolean sparse) {
    for (int i = 0; sparse && i < data.size(); i++) {
      data.set(i, new SparseInstance(data.get(i)));
    }
    return data;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void appendPutsTheCodesBeforeTheWholeInput(boolean sparse) throws Exception {
    Instances data =
        stored(
            arff(
                "note string; atom1 numeric; class {a,b}; x numeric; colour {red,blue}",
                "one,1,a,0,red,{2}; two,0,b,3,blue; ?,2,?,?,red; one,0.5,b,4,?"),
            sparse);
    data.setClassIndex(2);
    Instances codes = fit(filter("-N 2 -names numbers"), data);
    Filter appending = filter("-N 2 -names numbers -append");
    for (Instances output : List.of(fit(appending, data), Filter.useFilter(data, appending))) {
      assertThat(names(output))
          .doesNotHaveDuplicates()
          .hasSize(7)
          .endsWith("note", "atom1", "class", "x", "colour");
      assertThat(output.classAttribute().name()).isEqualTo("class");
      for (int i = 0; i < data.size(); i++) {
        Instance row = output.get(i);
        assertThat(row.toDoubleArray()).startsWith(Arrays.copyOf(values(codes)[i], 2));
        assertThat(row.weight()).isEqualTo(data.get(i).weight());
        assertThat(row instanceof SparseInstance).isEqualTo(sparse);
        for (int a = 0; a < data.numAttributes(); a++) {
          assertThat(row.toString(2 + a)).isEqualTo(data.get(i).toString(a));
        }
      }
    }
  }

  @Test
  void theSupervisedFilterAppendsToo() throws Exception {
    Instances data = Tables.labelled(30);
    CNSCByClass appending = new CNSCByClass();
    appending.setOptions(new String[] {"-append"});
    Instances codes = fit(new CNSCByClass(), data);
    Instances output = fit(appending, data);
    assertThat(output.classIndex()).isEqualTo(codes.classIndex() + data.classIndex());
    assertThat(values(output)[0])
        .startsWith(Arrays.copyOf(values(codes)[0], codes.classIndex()))
        .endsWith(values(data)[0]);
  }

  @Test
  void appendGoesWithCodesAlone() {
    assertThatThrownBy(() -> filter("-append -emit filled"))
        .hasMessage("The option -append goes with codes alone: leave out -emit.");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filledChangesOnlyTheGapsOfCodedAttributes(boolean sparse) throws Exception {
    Instances whole = Tables.labelled(90);
    whole.insertAttributeAt(new Attribute("colour", List.of("red", "green", "blue")), 0);
    whole.forEach(row -> row.setValue(0, row.classValue()));
    Instances data = new Instances(whole);
    Random random = new Random(1);
    data.forEach(row -> random.ints(2, 0, 14).forEach(row::setMissing));
    Instances filled = fit(filter("-N 3 -emit filled"), stored(data, sparse));
    assertThat(filled.equalHeadersMsg(data)).isNull();
    for (int i = 0; i < data.size(); i++) {
      for (int a = 0; a < data.numAttributes(); a++) {
        double value = filled.get(i).value(a);
        if (a == data.classIndex() || !data.get(i).isMissing(a)) {
          assertThat(Double.valueOf(value)).isEqualTo(Double.valueOf(data.get(i).value(a)));
        } else {
          // A number is 3 higher in its own class, and a wrong label is at least 1 off.
          assertThat(Math.abs(value - whole.get(i).value(a))).isLessThan(a == 0 ? 1 : 1.5);
        }
      }
    }
  }

  @Test
  void filledKeepsALabelThatTheModelDoesNotKnow(@TempDir Path folder) throws Exception {
    Path model = folder.resolve("m.cnsc");
    fit(
        filter("-N 2 -save-model", model),
        arff("x numeric; y numeric; c {p,q}", "9,0,p; 8,1,p; 0,9,q; 1,8,q"));
    Instances later = arff("c {r,q,p}; x numeric; y numeric", "r,9,0; ?,0,9");
    assertThat(fit(filter("-emit filled -load-model", model), later))
        .map(Instance::toString)
        .containsExactly("r,9,0", "q,0,9");
  }

  @Test
  void aRowOfGapsGetsTheMeansAndModes() throws Exception {
    Instances data = arff("x numeric; y numeric; c {p,q}", "1,2,p; 2,4,q; 6,12,q; ?,?,?");
    assertThat(fit(filter("-N 1 -scale none -emit filled"), data).get(3)).hasToString("3,6,q");
  }

  @Test
  void filledFillsZerosThatAreMissing() throws Exception {
    Instances data = arff("x numeric; y numeric; z numeric", "1,2,3; 2,4,6; 3,6,9; 2,0,6");
    double[] row = values(fit(filter("-N 1 -L 0 -zeros missing -emit filled"), data))[3];
    assertThat(row).startsWith(2).endsWith(6);
    assertThat(row[1]).isBetween(3.5, 4.5);
  }
}
