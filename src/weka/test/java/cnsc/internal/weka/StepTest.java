package cnsc.internal.weka;

import static org.assertj.core.api.Assertions.assertThat;

import cnsc.internal.files.TableFiles;
import cnsc.internal.output.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader;
import weka.filters.unsupervised.attribute.CNSC;
import weka.knowledgeflow.Data;
import weka.knowledgeflow.Flow;
import weka.knowledgeflow.FlowRunner;
import weka.knowledgeflow.StepManager;
import weka.knowledgeflow.StepManagerImpl;
import weka.knowledgeflow.steps.BaseStep;
import weka.knowledgeflow.steps.CNSCStep;
import weka.knowledgeflow.steps.CrossValidationFoldMaker;
import weka.knowledgeflow.steps.TrainTestSplitMaker;

/** The Knowledge Flow step, in flows that are built here. */
class StepTest {
  private final Instances data = Tables.labelled(60);
  private final Flow flow = new Flow();
  private final List<Data> received = Collections.synchronizedList(new ArrayList<>());
  private final FlowRunner runner = new FlowRunner();

  @TempDir Path folder;

  @Test
  void eachTestSetIsEncodedByItsOwnFold() throws Exception {
    data.setClassIndex(-1);
    CrossValidationFoldMaker maker = new CrossValidationFoldMaker();
    maker.setNumFolds("3");
    maker.setPreserveOrder(true);
    StepManagerImpl folds = connect(source(), maker, StepManager.CON_DATASET);
    StepManagerImpl step =
        connect(folds, step("-N 3"), StepManager.CON_TRAININGSET, StepManager.CON_TESTSET);
    connect(step, new Sink(received), StepManager.CON_TESTSET);
    run();

    assertThat(received).hasSize(3);
    for (Data test : received) {
      int fold = test.<Integer>getPayloadElement(StepManager.CON_AUX_DATA_SET_NUM) - 1;
      assertThat(Tables.names(test.getPrimaryPayload())).containsExactly("atom1", "atom2", "atom3");
      CNSC filter = Tables.filter("-N 3");
      Tables.fit(filter, data.trainCV(3, fold));
      assertThat(Tables.values(test.getPrimaryPayload()))
          .isDeepEqualTo(
              Tables.values(weka.filters.Filter.useFilter(data.testCV(3, fold), filter)));
    }
  }

  @Test
  void aStreamIsEncodedWithASavedModel() throws Exception {
    Path model = folder.resolve("model.cnsc");
    double[][] expected = Tables.values(Tables.fit(Tables.filter("-N 3 -save-model", model), data));
    connect(
        connect(source(), step("-load-model", model), StepManager.CON_INSTANCE),
        new Sink(received),
        StepManager.CON_INSTANCE);
    run();

    assertThat(
            received.stream()
                .map(Data::<Instance>getPrimaryPayload)
                .filter(Objects::nonNull)
                .map(Instance::toDoubleArray)
                .toArray(double[][]::new))
        .isDeepEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {StepManager.CON_INSTANCE, StepManager.CON_DATASET})
  void aChangedAttributeIsLoggedOnce(String connection) throws Exception {
    Path model = folder.resolve("model.cnsc");
    Tables.fit(Tables.filter("-N 3 -save-model", model), data);
    data.forEach(row -> row.setValue(0, row.value(0) + 1000));
    connect(
        connect(source(), step("-load-model", model), connection), new Sink(received), connection);
    List<String> lines = Collections.synchronizedList(new ArrayList<>());
    runner.setLogger(
        new FlowRunner.SimpleLogger() {
          @Override
          public void logMessage(String line) {
            lines.add(line);
          }
        });
    run();
    assertThat(lines).filteredOn(line -> line.contains("differs from the training")).hasSize(1);
  }

  @Test
  void anUpdateLogsNoError() throws Exception {
    Path model = folder.resolve("model.cnsc");
    data.setClassIndex(-1);
    Tables.fit(Tables.filter("-N 3 -save-model", model), data);
    CNSCStep updating = step("-update -load-model", model);
    connect(
        connect(source(), updating, StepManager.CON_DATASET),
        new Sink(received),
        StepManager.CON_DATASET);
    List<String> lines = Collections.synchronizedList(new ArrayList<>());
    runner.setLogger(
        new FlowRunner.SimpleLogger() {
          @Override
          public void logMessage(String line) {
            lines.add(line);
          }

          @Override
          public void statusMessage(String line) {
            lines.add(line);
          }
        });
    run();
    assertThat(received).hasSize(1);
    assertThat(lines).isNotEmpty().noneMatch(line -> line.contains("ERROR"));
    assertThat(updating.outputStructureForConnectionType(StepManager.CON_DATASET)).isNull();
  }

  @Test
  @Timeout(60)
  void stopEndsAnEndlessFit() throws Exception {
    StepManagerImpl step =
        connect(source(), step("-I 2000000000 -tolerance 0"), StepManager.CON_DATASET);
    connect(step, new Sink(received), StepManager.CON_DATASET);
    runner.setFlow(flow);
    runner.run();
    while (!step.isStepBusy()) {
      Thread.sleep(10);
    }
    runner.stopProcessing();
    runner.waitUntilFinished();
    assertThat(received).isEmpty();
  }

  private void run() throws Exception {
    runner.setFlow(flow);
    runner.run();
    runner.waitUntilFinished();
  }

  private StepManagerImpl source() throws IOException {
    Path file = folder.resolve("data.arff");
    TableFiles.write(data, file, Outputs.ALL_DECIMALS);
    ArffLoader arff = new ArffLoader();
    arff.setFile(file.toFile());
    weka.knowledgeflow.steps.Loader loader = new weka.knowledgeflow.steps.Loader();
    loader.setLoader(arff);
    StepManagerImpl source = new StepManagerImpl(loader);
    flow.addStep(source);
    return source;
  }

  private static CNSCStep step(String options, Object... more) throws Exception {
    CNSCStep step = new CNSCStep();
    step.setFilter(Tables.filter(options, more));
    return step;
  }

  private StepManagerImpl connect(StepManagerImpl from, BaseStep step, String... types) {
    StepManagerImpl to = new StepManagerImpl(step);
    flow.addStep(to);
    Arrays.stream(types).forEach(type -> flow.connectSteps(from, to, type, true));
    return to;
  }

  /** Keeps what it is sent. */
  private static final class Sink extends BaseStep {
    private static final long serialVersionUID = 1;

    private final transient List<Data> received;

    Sink(List<Data> received) {
      this.received = received;
    }

    @Override
    public void stepInit() {}

    @Override
    public void processIncoming(Data data) {
      received.add(data);
    }

    @Override
    public List<String> getIncomingConnectionTypes() {
      return List.of();
    }

    @Override
    public List<String> getOutgoingConnectionTypes() {
      return List.of();
    }
  }

  @Test
  @Timeout(60)
  void theFlowEndsIfAStepDropsTheSetsNumbers() throws Exception {
    CrossValidationFoldMaker maker = new CrossValidationFoldMaker();
    maker.setNumFolds("3");
    StepManagerImpl splits =
        connect(
            connect(source(), maker, StepManager.CON_DATASET),
            new TrainTestSplitMaker(),
            StepManager.CON_TRAININGSET);
    connect(
        connect(splits, step("-N 3"), StepManager.CON_TRAININGSET, StepManager.CON_TESTSET),
        new Sink(received),
        StepManager.CON_TESTSET);

    run();

    assertThat(received).hasSize(3);
  }
}
