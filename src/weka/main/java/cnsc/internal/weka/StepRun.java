package cnsc.internal.weka;

import cnsc.Model;
import cnsc.Names;
import cnsc.Progress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WekaException;
import weka.knowledgeflow.Data;
import weka.knowledgeflow.StepManager;

/**
 * What the Knowledge Flow step knows during one run. Sets may arrive on any thread, in any order.
 */
public final class StepRun {
  private final StepManager manager;
  private final FilterJob job;
  private final Remarks remarks;
  private final Consumer<CodedData> onFit;
  private final Map<Integer, Model> models = new HashMap<>();
  private final Map<Integer, Data> waitingTests = new HashMap<>();
  private final Set<Thread> working = new HashSet<>();

  private @Nullable Model saved;
  private @Nullable Coder streamCoder;
  private @Nullable Instances streamHeader;
  private long streamed;

  public StepRun(StepManager manager, FilterJob job, Consumer<CodedData> onFit) {
    this.manager = manager;
    this.job = job;
    remarks = new Remarks(manager::logWarning, manager::logBasic);
    this.onFit = onFit;
  }

  /** Handles a set of rows, or one row of a stream. */
  public void accept(Data data) throws Exception {
    if (data.getConnectionName().equals(StepManager.CON_INSTANCE)) {
      stream(data);
      return;
    }
    setWorking(true);
    try {
      if (data.getConnectionName().equals(StepManager.CON_TESTSET)) {
        test(data);
      } else {
        train(data);
      }
    } catch (CancellationException e) {
      manager.interrupted();
    } finally {
      setWorking(false);
    }
  }

  /** Ends all running fits. */
  public synchronized void stop() {
    working.forEach(Thread::interrupt);
  }

  /**
   * Reports the step as busy while any thread works on a set. Counting the sets would not do, as
   * some steps drop their numbers.
   */
  private synchronized void setWorking(boolean starts) {
    if (starts) {
      manager.processing();
      working.add(Thread.currentThread());
    } else {
      working.remove(Thread.currentThread());
      // The thread belongs to Weka's pool, and must go back without our interrupt.
      Thread.interrupted();
      if (working.isEmpty() && !manager.isStopRequested()) {
        manager.finished();
      }
    }
  }

  private void train(Data data) throws Exception {
    Instances rows = data.getPrimaryPayload();
    AtomicInteger iteration = new AtomicInteger();
    Progress progress =
        step -> {
          if (manager.isStopRequested()) {
            throw new CancellationException();
          }
          manager.statusMessage(
              String.format(
                  Locale.ROOT,
                  "Set %d, iteration %d, loss %.4f",
                  number(data),
                  iteration.incrementAndGet(),
                  step.loss()));
        };
    CodedData coded =
        job.loadsModel()
            ? CodedData.of(saved(rows), job, rows).checked(remarks)
            : CodedData.of(job, rows, progress, remarks);
    onFit.accept(coded);
    Data text = new Data(StepManager.CON_TEXT, FilterJob.summary(coded.model()));
    text.setPayloadElement(StepManager.CON_AUX_DATA_TEXT_TITLE, "CNSC, set " + number(data));
    manager.outputData(text);
    emit(data, coded);
    Data test;
    synchronized (this) {
      models.put(number(data), coded.model());
      test = waitingTests.remove(number(data));
    }
    if (test != null) {
      test(test);
    }
  }

  private void test(Data data) throws Exception {
    Instances rows = data.getPrimaryPayload();
    Model model;
    synchronized (this) {
      model =
          job.loadsModel() || manager.numIncomingConnectionsOfType(StepManager.CON_TRAININGSET) == 0
              ? saved(rows)
              : models.remove(number(data));
      if (model == null) {
        waitingTests.put(number(data), data);
        return;
      }
    }
    emit(data, CodedData.of(model, job, rows).checked(remarks));
  }

  private void emit(Data source, CodedData coded) throws WekaException {
    int sets = source.getPayloadElement(StepManager.CON_AUX_DATA_MAX_SET_NUM, 1);
    // Weka's step Classifier wants one header for all folds, and telling names differ between them.
    Model model =
        sets > 1 && job.choosesNames() ? coded.model().with(Names.NUMBERS) : coded.model();
    Coder coder = new Coder(model, coded.data(), job);
    Data out =
        new Data(
            source.getConnectionName(),
            coder.output(coded.data(), coded.encoding(), coder.header()));
    out.setPayloadElement(StepManager.CON_AUX_DATA_SET_NUM, number(source));
    out.setPayloadElement(StepManager.CON_AUX_DATA_MAX_SET_NUM, sets);
    manager.outputData(out);
  }

  private void stream(Data data) throws Exception {
    if (manager.isStreamFinished(data)) {
      manager.throughputFinished(new Data(StepManager.CON_INSTANCE));
      return;
    }
    manager.throughputUpdateStart();
    Instance row = data.getPrimaryPayload();
    if (streamCoder == null) {
      streamCoder = new Coder(saved(row.dataset()), row.dataset(), job);
    }
    // A header of its own keeps a row's strings alive for it alone, so that a long stream does not
    // pile them up.
    if (streamHeader == null || streamHeader.checkForStringAttributes()) {
      streamHeader = streamCoder.header();
    }
    Instance out = streamCoder.encode(row, streamed++, streamHeader);
    streamCoder.finishBatch(remarks);
    out.setDataset(streamHeader);
    manager.throughputUpdateEnd();
    manager.outputData(new Data(StepManager.CON_INSTANCE, out));
  }

  private synchronized Model saved(Instances header) throws Exception {
    if (!job.loadsModel()) {
      throw new IllegalArgumentException(
          "A stream, or a test set without a training set, needs a saved model: set loadModel.");
    }
    if (saved == null) {
      saved = job.load(header, remarks);
    }
    return saved;
  }

  private static int number(Data data) {
    return data.getPayloadElement(StepManager.CON_AUX_DATA_SET_NUM, 1);
  }
}
