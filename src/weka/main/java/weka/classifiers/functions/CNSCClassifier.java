package weka.classifiers.functions;

import cnsc.Cnsc;
import cnsc.Options;
import cnsc.Progress;
import cnsc.internal.options.Setting;
import cnsc.internal.weka.Citation;
import cnsc.internal.weka.EvaluationCommand;
import cnsc.internal.weka.HeaderWarnings;
import cnsc.internal.weka.LearnedColumns;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.Remarks;
import cnsc.internal.weka.Stopping;
import cnsc.internal.weka.Training;
import java.io.IOException;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.classifiers.RandomizableClassifier;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;
import weka.core.WeightedInstancesHandler;

/** Classifies by a dictionary for each class. Nominal attributes enter as indicators. */
public class CNSCClassifier extends RandomizableClassifier
    implements WeightedInstancesHandler, TechnicalInformationHandler {
  private static final long serialVersionUID = 1;
  private static final String AUTO = "auto";
  private static final Setting<Integer> ATOMS =
      Setting.whole(
          "atoms", "N", 0, 0, AUTO, "The most atoms for a class; auto chooses on held-out rows.");
  private static final Setting<String> SPARSITY =
      Setting.text(
          "sparsity",
          "L",
          AUTO,
          "The penalty on the codes of rows of unit length, such as 0.02; auto chooses on held-out"
              + " rows.");
  private static final Setting<Options.Scale> SCALE =
      Setting.choice(
          "scale",
          Options.Scale.AUTO,
          "What to scale first, as in the filter; auto also chooses whether to take square roots.");
  private static final OptionList OPTIONS =
      new OptionList(List.of(ATOMS, SPARSITY, SCALE, Setting.THREADS));

  // These five fields are the serial form, which every later release must read.
  private HashMap<String, String> options = OPTIONS.defaults();
  private @Nullable Instances header;
  private byte @Nullable [] classifierBytes;

  /** The names of the columns that the classifier learned from; null if release 2 serialised it. */
  private String @Nullable [] columns;

  /**
   * Whether training chooses the columns. A classifier that release 2 serialised has false here,
   * and codes all columns as declared.
   */
  private boolean choosesColumns = true;

  private transient @Nullable Built built;

  /** What the bytes hold, ready for use. */
  private record Built(cnsc.Classifier classifier, LearnedColumns columns) {}

  public CNSCClassifier() {}

  public static void main(String[] arguments) {
    EvaluationCommand.run(new CNSCClassifier(), arguments);
  }

  @Override
  public void run(Object classifier, String[] arguments) {
    EvaluationCommand.run((Classifier) classifier, arguments);
  }

  public String globalInfo() {
    return "Learns a dictionary of nonnegative parts (atoms) for each class, and gives a row to the"
        + " class whose atoms explain it best. It chooses its own settings, and calibrates"
        + " its probabilities, on held-out training rows. Nominal attributes enter as"
        + " indicators.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Citation.paper();
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = new Capabilities(this);
    Stream.of(
            Capability.NUMERIC_ATTRIBUTES,
            Capability.NOMINAL_ATTRIBUTES,
            Capability.MISSING_VALUES,
            Capability.NOMINAL_CLASS,
            Capability.MISSING_CLASS_VALUES)
        .forEach(capabilities::enable);
    return capabilities;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    built = null;
    classifierBytes = null;
    header = data.stringFreeStructure();
    Training training = choosesColumns ? Training.of(data) : Training.asDeclared(data);
    columns = training.selection().names().toArray(String[]::new);
    int[] labels =
        training.instances().stream()
            .mapToInt(row -> row.classIsMissing() ? -1 : (int) row.classValue())
            .toArray();
    List<String> classes =
        IntStream.range(0, data.numClasses()).mapToObj(data.classAttribute()::value).toList();
    try {
      cnsc.Classifier classifier =
          OPTIONS.inOwnWords(
              () ->
                  Cnsc.classifier(
                      training.rows(), labels, classes, chosen(options), Progress.NONE));
      classifierBytes = classifier.toBytes();
      built = new Built(classifier, new LearnedColumns(header, training.selection().names()));
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
    training.notes().forEach(Remarks.PRINTED.note());
    HeaderWarnings.numbersAsLabels(data).forEach(Remarks.PRINTED.warn());
  }

  /** The options that are not left to the classifier. */
  private Options chosen(Map<String, String> texts) {
    Map<String, String> given = new HashMap<>(texts);
    given.values().removeIf(AUTO::equals);
    return Options.builder().set(given).seed(getSeed()).build();
  }

  @Override
  public double[] distributionForInstance(Instance row) throws IOException {
    return distributions(List.of(row))[0];
  }

  @Override
  public double[][] distributionsForInstances(Instances rows) throws IOException {
    return distributions(rows);
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  private double[][] distributions(List<Instance> rows) throws IOException {
    Built parts = built();
    return rows.isEmpty()
        ? new double[0][]
        : parts
            .classifier()
            .probabilities(parts.columns().in(rows.get(0)).rows(rows), getNumExecutionSlots());
  }

  private synchronized Built built() throws IOException {
    if (classifierBytes == null || header == null) {
      throw new IllegalStateException("There are no dictionaries yet: build the classifier first.");
    }
    if (built == null) {
      List<String> names =
          columns == null ? Training.asDeclared(header).selection().names() : List.of(columns);
      built =
          new Built(cnsc.Classifier.fromBytes(classifierBytes), new LearnedColumns(header, names));
    }
    return built;
  }

  @Override
  public String toString() {
    try {
      return classifierBytes == null
          ? "CNSCClassifier: no model has been built yet."
          : built().classifier().toString();
    } catch (IOException e) {
      return e.toString();
    }
  }

  @Override
  public Enumeration<Option> listOptions() {
    return OPTIONS.describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    HashMap<String, String> parsed = OPTIONS.parse(arguments);
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    OPTIONS.inOwnWords(() -> chosen(parsed));
    options = parsed;
    choosesColumns = true;
  }

  @Override
  public String[] getOptions() {
    return OPTIONS.format(options, super.getOptions());
  }

  public String getAtoms() {
    return ATOMS.textIn(options);
  }

  public void setAtoms(String value) {
    options.put(ATOMS.name(), value);
  }

  public String atomsTipText() {
    return ATOMS.help();
  }

  public String getSparsity() {
    return SPARSITY.textIn(options);
  }

  public void setSparsity(String value) {
    options.put(SPARSITY.name(), value);
  }

  public String sparsityTipText() {
    return SPARSITY.help();
  }

  public Options.Scale getScale() {
    return OptionList.value(SCALE, options);
  }

  public void setScale(Options.Scale value) {
    options.put(SCALE.name(), value.toString());
  }

  public String scaleTipText() {
    return SCALE.help();
  }

  public int getNumExecutionSlots() {
    return Integer.parseInt(Setting.THREADS.textIn(options));
  }

  public void setNumExecutionSlots(int value) {
    options.put(Setting.THREADS.name(), String.valueOf(value));
  }

  public String numExecutionSlotsTipText() {
    return Setting.THREADS.help();
  }
}
