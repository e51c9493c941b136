package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cnsc.Progress;
import cnsc.internal.gui.Trained;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.functions.CNSCClassifier;
import weka.classifiers.meta.FilteredClassifier;
import weka.classifiers.trees.J48;
import weka.clusterers.CNSCClusterer;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.filters.Filter;
import weka.filters.MultiFilter;
import weka.filters.unsupervised.attribute.Normalize;

/** What the viewers find in schemes and files, and what they call the rows. */
class TrainedTest {
  private final FilterJob job = new FilterJob(Map.of("atoms", "2"), null);
  private final Instances data = Tables.labelled(30);

  @TempDir Path folder;

  private Trained reopened(Object scheme) throws Exception {
    Path file = folder.resolve("scheme.model");
    SerializationHelper.writeAll(file.toString(), new Object[] {scheme, new Instances(data, 0)});
    return Trained.open(file, job);
  }

  private CodedData coded(Instances rows) throws Exception {
    return CodedData.of(job, rows, Progress.NONE, Remarks.labelled(line -> {}));
  }

  @Test
  void aFilterInAChainGetsTheRowsThatItGotInTraining() throws Exception {
    MultiFilter chain = new MultiFilter();
    chain.setFilters(new Filter[] {new Normalize(), Tables.filter("-N 3")});
    FilteredClassifier scheme = new FilteredClassifier();
    scheme.setFilter(chain);
    assertThat(Trained.in(scheme)).isEmpty();
    scheme.buildClassifier(data);

    Trained.Atoms atoms = (Trained.Atoms) reopened(scheme);
    double[] code = CodedData.of(atoms.model(), job, atoms.input(data)).encoding().code(7);
    assertThat(Filter.useFilter(data, chain).get(7).toDoubleArray()).startsWith(code);
    assertThatThrownBy(() -> atoms.input(Tables.uniform(5, 3))).hasMessageContaining("Normalize");
  }

  @Test
  void aClassifierOpensFromEitherFile() throws Exception {
    CNSCClassifier scheme = new CNSCClassifier();
    scheme.buildClassifier(data);
    Path own = folder.resolve("own.cnsc");
    scheme.fitted().orElseThrow().save(own);
    for (Trained trained : List.of(reopened(scheme), Trained.open(own, job))) {
      assertThat(((Trained.Predictor) trained).classifier().classes())
          .containsExactly("a", "b", "c");
    }
  }

  @Test
  void aClassThatTheClustererCodedIsCodedAgain() throws Exception {
    Instances classless = new Instances(data);
    classless.setClassIndex(-1);
    CNSCClusterer scheme = new CNSCClusterer();
    scheme.buildClusterer(classless);
    Trained.Atoms atoms = (Trained.Atoms) reopened(scheme);
    assertThat(atoms.model().clusters()).isPresent();
    assertThat(CodedData.of(atoms.model(), job, atoms.input(data)).selection().codes(12)).isTrue();
  }

  @Test
  void otherFilesAreRefusedWithTheCause() throws Exception {
    assertThatThrownBy(() -> reopened(new J48())).hasMessageContaining("no trained CNSC scheme");
    Path file = folder.resolve("other");
    assertThatThrownBy(() -> Trained.open(file, job)).hasMessageContaining("does not exist");
    Files.writeString(file, "a,b");
    assertThatThrownBy(() -> Trained.open(file, job)).hasMessageContaining("not a CNSC model");
    Files.write(file, new byte[] {(byte) 0xAC, (byte) 0xED, 0, 5});
    assertThatThrownBy(() -> Trained.open(file, job)).hasMessageContaining("EOFException");
  }

  @Test
  void rowsOfATableHaveTheirIdsAndTheirValuesOfTheAtomsTraits() throws Exception {
    CodedData coded =
        coded(
            Tables.arff(
                "note string; id numeric; age numeric; pain {dull,sharp}",
                IntStream.range(0, 60)
                    .mapToObj(i -> "x," + (500 + i) + (i % 2 == 0 ? ",20,dull" : ",70,sharp"))
                    .collect(Collectors.joining(";"))));
    assertThat(coded.names().name(3)).isEqualTo("503");
    assertThat(coded.traits(3, 0)).contains("age 70", "pain = sharp");
  }

  @Test
  void aTextShowsTheAtomsWordsAndNotItsOwnMostFrequent() throws Exception {
    String words =
        IntStream.range(0, 60).mapToObj(w -> "w" + w + " numeric").collect(Collectors.joining(";"));
    String rows =
        IntStream.range(0, 40)
            .mapToObj(i -> (i % 2 == 0 ? "{1 1,2 1," : "{3 1,4 1,") + (10 + i) + " 2}")
            .collect(Collectors.joining(";"));
    CodedData coded = coded(Tables.arff(words, rows));
    int atom = coded.uses(0)[0] > coded.uses(0)[1] ? 0 : 1;
    assertThat(coded.traits(0, atom)).matches("w[12] 1, w[12] 1.*");
    assertThat(coded.names().name(0)).isEqualTo("1");
  }
}
