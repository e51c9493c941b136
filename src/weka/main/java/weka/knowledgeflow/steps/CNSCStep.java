package weka.knowledgeflow.steps;

import static java.util.Objects.requireNonNull;

import cnsc.internal.weka.CodedData;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.StepRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Instances;
import weka.core.WekaException;
import weka.filters.unsupervised.attribute.CNSC;
import weka.knowledgeflow.Data;
import weka.knowledgeflow.ExecutionEnvironment;
import weka.knowledgeflow.StepManager;

/** The CNSC filter as a Knowledge Flow step, with progress, Stop and a viewer. */
@KFStep(
    name = "CNSC",
    category = "CNSC",
    toolTipText = CNSCStep.ABOUT,
    iconPath = "weka/gui/knowledgeflow/icons/DefaultFilter.gif",
    resourceIntensive = true)
public final class CNSCStep extends BaseStep {
  static final String ABOUT =
      "Learns atoms from each data or training set, and encodes it and its test set. With a saved"
          + " model, it encodes streams too.";
  private static final long serialVersionUID = 1;
  private static final List<String> ROWS =
      List.of(
          StepManager.CON_DATASET,
          StepManager.CON_TRAININGSET,
          StepManager.CON_TESTSET,
          StepManager.CON_INSTANCE);

  private CNSC filter = new CNSC();
  private transient @Nullable StepRun run;
  private transient volatile @Nullable CodedData latest;

  public CNSCStep() {}

  /** The filter that holds the step's options. It is never fitted. */
  public CNSC getFilter() {
    return filter;
  }

  public void setFilter(CNSC filter) {
    this.filter = filter;
  }

  /** The last set that was fitted. Internal: it is for the viewer. */
  public Optional<CodedData> latest() {
    return Optional.ofNullable(latest);
  }

  @Override
  public void stepInit() throws WekaException {
    try {
      run = new StepRun(getStepManager(), job(), coded -> latest = coded);
    } catch (IllegalArgumentException e) {
      throw new WekaException(e.getMessage(), e);
    }
  }

  @Override
  public void processIncoming(Data data) throws WekaException {
    try {
      requireNonNull(run).accept(data);
    } catch (Exception e) {
      throw new WekaException(e.getMessage(), e);
    }
  }

  @Override
  public void stop() {
    if (run != null) {
      run.stop();
    }
    super.stop();
  }

  /** The step accepts one source of rows, or a training set with its test set. */
  @Override
  public List<String> getIncomingConnectionTypes() {
    List<String> connected = connected();
    List<String> pair = List.of(StepManager.CON_TRAININGSET, StepManager.CON_TESTSET);
    return connected.isEmpty()
        ? ROWS
        : pair.stream()
            .filter(type -> pair.containsAll(connected) && !connected.contains(type))
            .toList();
  }

  @Override
  public List<String> getOutgoingConnectionTypes() {
    return Stream.concat(connected().stream(), Stream.of(StepManager.CON_TEXT)).toList();
  }

  @Override
  public @Nullable Instances outputStructureForConnectionType(String type) throws WekaException {
    Instances input =
        connected().contains(type)
            ? getStepManager().getIncomingStructureForConnectionType(type)
            : null;
    try {
      return input == null || !job().loadsModel() ? null : job().outputHeader(input);
    } catch (Exception e) {
      throw new WekaException(e.getMessage(), e);
    }
  }

  @Override
  public String getCustomEditorForStep() {
    return "cnsc.internal.gui.StepEditor";
  }

  @Override
  public Map<String, String> getInteractiveViewers() {
    return latest == null ? Map.of() : Map.of("Show atoms", "cnsc.internal.gui.StepViewer");
  }

  private List<String> connected() {
    return ROWS.stream()
        .filter(type -> getStepManager().numIncomingConnectionsOfType(type) > 0)
        .toList();
  }

  private FilterJob job() {
    ExecutionEnvironment running = getStepManager().getExecutionEnvironment();
    return new FilterJob(
        filter.optionTexts(), running == null ? null : running.getEnvironmentVariables());
  }
}
