package cnsc.internal.weka;

import static cnsc.internal.weka.Tables.arff;
import static cnsc.internal.weka.Tables.filter;
import static cnsc.internal.weka.Tables.fit;
import static cnsc.internal.weka.Tables.names;
import static cnsc.internal.weka.Tables.values;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import cnsc.Model;
import cnsc.internal.files.TableFiles;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.BBitMinHash;
import weka.filters.unsupervised.attribute.CNSC;

/** The filter as a Weka program meets it. */
class FilterTest {
  private final Instances data = Tables.uniform(30, 5);
  @TempDir private Path folder;

  @Test
  void theRelationsNameListsOnlyTheChangedOptions() throws Exception {
    Instances data = Tables.uniform(9, 4);
    String prefix = "uniform-weka.filters.unsupervised.attribute.";

    assertThat(Tables.fit(Tables.filter("-N 2 -kd 500 -scale auto -pure"), data).relationName())
        .isEqualTo(prefix + "CNSC-N2-pure");
    assertThat(Tables.fit(new BBitMinHash(), new Instances(data, 0, 1)).relationName())
        .isEqualTo(prefix + "BBitMinHash");
  }

  @Test
  void independentCoinsHaveNoParts() throws Exception {
    Random random = new Random(1);
    Instances coins =
        Tables.arff(
            IntStream.range(0, 8).mapToObj(a -> "q" + a + " {0,1}").collect(joining(";")),
            Stream.generate(
                    () -> random.ints(8, 0, 2).mapToObj(String::valueOf).collect(joining(",")))
                .limit(300)
                .collect(joining(";")));

    assertThat(Tables.fit(Tables.filter("-N best"), coins).numAttributes()).isEqualTo(1);
  }

  @Test
  void fitAndApplyAgree() throws Exception {
    Path model = folder.resolve("model");
    CNSC filter = filter("-N 3 -I 2 -save-model", model);
    double[][] first = values(fit(filter, data));

    assertThat(values(Filter.useFilter(data, filter))).isDeepEqualTo(first);
    for (int i = 0; i < first.length; i++) {
      assertThat(filter.input(data.get(i))).isTrue();
      assertThat(filter.output().toDoubleArray()).containsExactly(first[i]);
    }
    assertThat(values(fit(filter("-load-model", model), data))).isDeepEqualTo(first);
    assertThat(values(Filter.useFilter(data, Filter.makeCopy(filter)))).isDeepEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({"0,true", "2,true", "5,true", "0,false", "2,false", "5,false"})
  void theClassPassesThroughAndNeverEntersTheFit(int place, boolean nominal) throws Exception {
    Instances codes = fit(filter("-N 2"), data);
    data.insertAttributeAt(
        nominal ? new Attribute("y", List.of("a", "b")) : new Attribute("y"), place);
    IntStream.range(0, data.size()).forEach(i -> data.get(i).setValue(place, i % 2));
    data.setClassIndex(place);

    Instances output = fit(filter("-N 2"), data);
    assertThat(output.classAttribute().name()).isEqualTo("y");
    for (int i = 0; i < data.size(); i++) {
      assertThat(output.get(i).toDoubleArray())
          .containsExactly(codes.get(i).value(0), codes.get(i).value(1), i % 2);
    }
  }

  @Test
  void textWeightsAndSparsenessCarryOver() throws Exception {
    Instances mixed =
        arff(
            "atom1 string; x numeric; c {p,q}; y numeric",
            "'it\\'s, 1',1,q,2,{3}; {0 two,1 2,3 4}");
    Instances output = fit(filter("-names numbers -N 1 -nominal pass"), mixed);
    assertThat(names(output)).doesNotHaveDuplicates().endsWith("atom1", "c").hasSize(3);
    assertThat(output.classIndex()).isNegative();
    assertThat(output.get(0).stringValue(1)).isEqualTo("it's, 1");
    assertThat(output.get(0).weight()).isEqualTo(3);
    assertThat(output.get(1).stringValue(1)).isEqualTo("two");
    assertThat(output.get(1)).isInstanceOf(SparseInstance.class);
  }

  @Test
  void theHeaderDoesNotDependOnTheBatch() throws Exception {
    CNSC filter = filter("-names numbers -N 8");
    Instances train = fit(filter, new Instances(data, 0, 20));
    String model = filter.toString();
    assertThat(Filter.useFilter(new Instances(data, 20, 1), filter).equalHeadersMsg(train))
        .isNull();
    assertThat(filter).hasToString(model);
  }

  @Test
  void theRangeChoosesWhatIsCoded() throws Exception {
    assertThat(names(fit(filter("-names numbers -N 1 -R 2-4"), data)))
        .containsExactly("atom1", "x0", "x4");
    assertThat(names(fit(filter("-names numbers -N 1 -R 2-4 -V"), data)))
        .containsExactly("atom1", "x1", "x2", "x3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "attributes", "rows"})
  void rebuiltRowsKeepTheirAttributesAndSigns(String scale) throws Exception {
    Instances line = arff("a numeric; id string; b numeric", "1,p,-20;2,q,-40;4,r,-80;5,s,-100");
    CNSC filter = filter("-N 1 -L 0 -emit rebuilt -scale", scale);
    assertThat(names(fit(filter, line))).containsExactly("a", "id", "b");
    Instance filled =
        Filter.useFilter(arff("a numeric; id string; b numeric", "3,t,?"), filter).get(0);
    assertThat(filled.value(2)).isCloseTo(-60, within(1e-2));
    assertThat(filled.stringValue(1)).isEqualTo("t");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 40})
  void theResidualIsTheDistanceFromTheRebuiltRow(int columns) throws Exception {
    Instances table = Tables.uniform(30, columns);
    table.forEach(
        row ->
            IntStream.range(3, columns).forEach(c -> row.setValue(c, row.value(c) > 0.95 ? 1 : 0)));
    table.get(0).setMissing(1);
    double[][] rebuilt = values(fit(filter("-N 2 -emit rebuilt"), table));
    Instances output = fit(filter("-N 2 -emit residual"), table);
    for (int i = 0; i < table.size(); i++) {
      double[] errors = MathArrays.ebeSubtract(table.get(i).toDoubleArray(), rebuilt[i]);
      double length =
          Math.sqrt(Arrays.stream(errors).filter(Double::isFinite).map(e -> e * e).sum());
      assertThat(output.get(i).value(columns)).isCloseTo(length, within(1e-6));
      assertThat(output.get(i).value(0)).isEqualTo(table.get(i).value(0));
    }
  }

  @Test
  void badValuesAndWeightsNameTheirPlace() {
    assertThatThrownBy(() -> fit(filter(""), arff("a numeric; b numeric", "1,2;3,Infinity")))
        .hasMessageContaining("row 2, attribute 'b' is infinite");
    assertThatThrownBy(() -> fit(filter(""), arff("a numeric", "1;3,{-1}")))
        .hasMessageContaining("weight of row 2");
    assertThatThrownBy(() -> fit(filter("-compression gaussian"), arff("a numeric", "1;?")))
        .hasMessageContaining("row 2, attribute 'a' is missing");
  }

  @Test
  void numbersLoadedAsLabelsAreReported() throws Exception {
    assertThat(HeaderWarnings.numbersAsLabels(arff("a {1.5,2.5,NA}; b {0,1}", "")))
        .singleElement()
        .asString()
        .contains("'a'")
        .doesNotContain("'b'");
  }

  @Test
  void aSavedModelMatchesAttributesByName() throws Exception {
    Path model = folder.resolve("model");
    Instances codes =
        fit(filter("-N 2 -save-model", model), arff("a numeric; b numeric", "1,2;5,1"));
    Instances shuffled =
        fit(filter("-load-model", model), arff("b numeric; e numeric; a numeric", "2,9,1"));
    assertThat(shuffled.get(0).toDoubleArray())
        .containsExactly(codes.get(0).value(0), codes.get(0).value(1), 9);
    assertThatThrownBy(() -> fit(filter("-load-model", model), arff("a numeric", "1")))
        .hasMessageContaining("lacks 1 ('b')");
  }

  @Test
  void exportedAtomsStartTheSameModel() throws Exception {
    Path atoms = folder.resolve("atoms.arff");
    double[] code = fit(filter("-N 3 -export-atoms", atoms), data).get(0).toDoubleArray();
    assertThat(fit(filter("-N 3 -I 0 -initial-atoms", atoms), data).get(0).toDoubleArray())
        .containsExactly(code, within(1e-4));
  }

  @Test
  void anExistingFileIsKeptUnlessOverwriteIsSet() throws Exception {
    Path file = folder.resolve("model");
    fit(filter("-N 1 -save-model", file), data);
    assertThatThrownBy(() -> fit(filter("-save-model", file), data))
        .hasMessageContaining("-overwrite");
    assertThat(Model.load(file).size()).isOne();
    fit(filter("-N 2 -overwrite -save-model", file), data);
    assertThat(Model.load(file).atoms()).hasDimensions(2, 5);
  }

  @ParameterizedTest
  @CsvSource({
    "-N -1,-N",
    "-N many,many",
    "-L -1,-L",
    "-solver magic,magic",
    "-atomz 3,-atomz",
    "-R 9-x,-R"
  })
  void aBadOptionIsNamed(String options, String name) {
    assertThatThrownBy(() -> fit(filter(options), data)).hasMessageContaining(name);
  }

  @Test
  @Timeout(60)
  void anInterruptStopsARunningFit() throws InterruptedException {
    FutureTask<Instances> running =
        new FutureTask<>(() -> fit(filter("-I 2000000000 -tolerance 0"), data));
    Thread thread = new Thread(running);
    thread.start();
    while (Arrays.stream(thread.getStackTrace())
        .noneMatch(frame -> frame.getClassName().endsWith(".Loop"))) {
      Thread.sleep(5);
    }
    thread.interrupt();
    assertThatThrownBy(running::get).hasCauseInstanceOf(InterruptedException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"codes", "rebuilt", "residual"})
  @Timeout(60)
  void aFittedFilterLetsGoOfItsTrainingRows(String emit) throws Exception {
    Instances train = arff("id string; a numeric; b numeric", "p,1,2;q,3,4");
    CNSC filter = filter("-N 1 -emit", emit);
    double[] values = {0, 5, 6};
    train.add(new DenseInstance(1, values));
    WeakReference<double[]> row = new WeakReference<>(values);
    fit(filter, train);
    train.clear();
    values = null;
    System.gc();
    assertThat(row.get()).isNull();
    assertThat(filter.toString()).contains("from 3 rows");
  }

  @Test
  void threadsThatCopyOneFilterAllGetFittedOnes() throws Exception {
    CNSC filter = filter("-N 3");
    fit(filter, data);
    Callable<String> copy = () -> Filter.makeCopy(filter).toString();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<String> summary : threads.invokeAll(Collections.nCopies(2000, copy))) {
      assertThat(summary.get()).isEqualTo(filter.toString());
    }
    threads.shutdown();
  }

  @Test
  void aDictionaryGivesNamedAmountsAlsoWhereAttributesAreAbsent(@TempDir Path files)
      throws Exception {
    Path atoms =
        Files.writeString(files.resolve("atoms.csv"), "name,b,a\npeak,0,1\nflat,0.5,0.5\n");
    Path model = files.resolve("model.cnsc");
    Instances coded =
        Tables.fit(
            Tables.filter("-cosine -dictionary", atoms, "-save-model", model),
            Tables.arff("a numeric; b numeric", "7,3"));
    Instances lacking =
        Tables.fit(
            Tables.filter("-absent zero -units shares -load-model", model),
            Tables.arff("a numeric", "5"));

    assertThat(Tables.names(coded)).containsExactly("peak", "flat", "cosine");
    assertThat(coded.get(0).toDoubleArray()).containsExactly(new double[] {4, 6, 1}, within(1e-4));
    assertThat(lacking.get(0).toDoubleArray()).containsExactly(new double[] {1, 0}, within(1e-6));
  }

  @Test
  void anUpdateOfAModelOfRelease1WritesOnlyTheNewFile(@TempDir Path files) throws Exception {
    Path saved = Path.of(System.getProperty("cnsc.root"), "src/weka/test/resources/saved/1");
    Path old = Files.copy(saved.resolve("filter.cnsc"), files.resolve("old.cnsc"));
    Instances rows = TableFiles.read(saved.resolve("rows.arff"));
    rows.removeIf(Instance::hasMissingValue);

    assertThat(
            Tables.fit(
                Tables.filter("-update -load-model", old, "-save-model", files.resolve("new.cnsc")),
                rows))
        .hasSameSizeAs(rows);
    assertThat(old).hasSameBinaryContentAs(saved.resolve("filter.cnsc"));
    assertThat(Model.load(files.resolve("new.cnsc")).overview()).contains("estimated");
  }
}
