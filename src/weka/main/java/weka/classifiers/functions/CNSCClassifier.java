package weka.classifiers.functions;

import cnsc.Drift;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.weka.EvaluationCommand;
import cnsc.internal.weka.HeaderWarnings;
import cnsc.internal.weka.LearnedClass;
import cnsc.internal.weka.LearnedColumns;
import cnsc.internal.weka.ModelFileProperties;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.PatchProperties;
import cnsc.internal.weka.Remarks;
import cnsc.internal.weka.Resampling;
import cnsc.internal.weka.SchemeFiles;
import cnsc.internal.weka.SchemeProperties;
import cnsc.internal.weka.SearchProperties;
import cnsc.internal.weka.Stopping;
import cnsc.internal.weka.Training;
import cnsc.spi.ClassifierSettings;
import cnsc.spi.OldOptions;
import cnsc.spi.Refusal;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import cnsc.spi.guess.IdRule;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.classifiers.IntervalEstimator;
import weka.classifiers.RandomizableClassifier;
import weka.classifiers.rules.ZeroR;
import weka.core.AdditionalMeasureProducer;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Environment;
import weka.core.EnvironmentHandler;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.WeightedInstancesHandler;

/**
 * A kernel ridge regression on a row's similarities to atoms. Nominal attributes enter as
 * indicators.
 */
public class CNSCClassifier extends RandomizableClassifier
    implements WeightedInstancesHandler,
        AdditionalMeasureProducer,
        EnvironmentHandler,
        IntervalEstimator,
        SchemeProperties,
        SearchProperties,
        PatchProperties,
        ModelFileProperties {
  private static final long serialVersionUID = 1;

  private static final Setting<Integer> ATOMS =
      Setting.whole(
          "atoms",
          "N",
          0,
          0,
          Setting.AUTO,
          "The largest number of atoms for one class; auto shares 1,200 among the classes, or up to"
              + " 3,000 if there are many rows or classes. With a patch, it is the number of patch"
              + " atoms.");
  private static final Setting<Double> SPARSITY =
      Setting.number(
              "sparsity",
              "L",
              0.3,
              "The penalty on the codes while atoms are learned, for rows of unit length; auto is"
                  + " 0.3. With a patch, it is the penalty on the patches' codes.")
          .orAuto();
  private static final Setting<Options.Scale> SCALE =
      Setting.choice(
          "scale",
          Options.Scale.AUTO,
          "How the data is scaled, as in the filter. auto also tries several ways to compare"
              + " rows.");
  private static final OptionList OPTIONS =
      new OptionList(
          List.of(
              ATOMS,
              SPARSITY,
              SCALE,
              ClassifierSettings.COMPARE,
              ClassifierSettings.GAMMA,
              ClassifierSettings.RIDGE,
              Setting.PATCH,
              Setting.IMAGE,
              Setting.POOL,
              Setting.IDS,
              Setting.TOTALS,
              Setting.THREADS,
              SchemeFiles.SAVE_MODEL,
              SchemeFiles.LOAD_MODEL,
              SchemeFiles.OVERWRITE));
  private static final String NUM_ATOMS = "measureNumAtoms";
  private static final String HELD_OUT_ERROR = "measureHeldOutError";

  // These five fields are the serial form, which every later release must read.
  private HashMap<String, String> options = OptionList.noneGiven();
  private @Nullable Instances header;
  private byte @Nullable [] classifierBytes;

  /**
   * Whether training chooses the columns. A classifier that release 2 serialised has false here,
   * and codes all columns as declared.
   */
  private boolean choosesColumns = true;

  /** Predicts in the classifier's place if the data has no attribute but the class. */
  private @Nullable ZeroR classOnly;

  private transient @Nullable Built built;
  private transient @Nullable Environment environment;

  /** The classifier that {@link #classifierBytes} holds, and where its columns are in a row. */
  private record Built(cnsc.Classifier classifier, LearnedColumns columns, Drift drift) {}

  public CNSCClassifier() {}

  public static void main(String[] arguments) {
    EvaluationCommand.run(new CNSCClassifier(), arguments);
  }

  @Override
  public void run(Object classifier, String[] arguments) {
    EvaluationCommand.run((Classifier) classifier, arguments);
  }

  public String globalInfo() {
    return "A kernel ridge regression of the class, or of a number, on a row's similarities to"
        + " atoms. It learns which attributes, thresholds and directions matter, and chooses its"
        + " settings and calibrates its probabilities on held-out rows. On tables the atoms are"
        + " training rows. On large sets of text or images, each class learns its atoms by"
        + " nonnegative sparse coding.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = new Capabilities(this);
    Stream.of(
            Capability.NUMERIC_ATTRIBUTES,
            Capability.NOMINAL_ATTRIBUTES,
            Capability.DATE_ATTRIBUTES,
            Capability.STRING_ATTRIBUTES,
            Capability.MISSING_VALUES,
            Capability.NOMINAL_CLASS,
            Capability.NUMERIC_CLASS,
            Capability.MISSING_CLASS_VALUES)
        .forEach(capabilities::enable);
    return capabilities;
  }

  @Override
  public void buildClassifier(Instances data) throws Exception {
    SchemeFiles files = new SchemeFiles(options, environment);
    List<Path> saved = files.named(SchemeFiles.LOAD_MODEL);
    // A loaded classifier needs only the header, and the rows may well have no class yet.
    if (saved.isEmpty()) {
      getCapabilities().testWithFail(data);
    } else {
      Resampling.refuseLoaded("A classifier");
    }
    built = null;
    classifierBytes = null;
    classOnly = null;
    header = data.stringFreeStructure();
    files.requireSavable(WholeFile.Kind.CLASSIFIER);
    if (saved.isEmpty() && data.numAttributes() == 1) {
      classOnly = new ZeroR();
      classOnly.buildClassifier(data);
      String warning =
          "The data has only its class, so ZeroR predicts, and there is no classifier to save.";
      Remarks.PRINTED.warn().accept(warning);
      return;
    }
    cnsc.Classifier classifier =
        saved.isEmpty() ? train(data) : LearnedClass.load(saved.get(0), data);

    use(classifier);
    classifierBytes = classifier.toBytes();
    for (Path file : files.named(SchemeFiles.SAVE_MODEL)) {
      classifier.save(file);
    }
  }

  private cnsc.Classifier train(Instances data) throws InterruptedException {
    IdRule rule = IdRule.of(OptionList.value(Setting.IDS, options), true);
    Training training = choosesColumns ? Training.of(data, rule) : Training.asDeclared(data);
    training.guesses().forEach(Remarks.PRINTED.note());
    HeaderWarnings.numbersAsLabels(data).forEach(Remarks.PRINTED.warn());
    try {
      return OPTIONS.inOwnWords(() -> training.classifier(data.classAttribute(), chosen(options)));
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
  }

  private Options chosen(Map<String, String> texts) {
    return Options.builder().set(Setting.ofFit(texts)).seed(getSeed()).build();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    // Before release 4, only the fit to patches took a sparsity of 0.01 for auto.
    OptionList.upgrade(
        options, OptionList.value(Setting.PATCH, options) > 0 ? OldOptions::upgrade : texts -> {});
    if (classifierBytes != null) {
      use(cnsc.Classifier.fromBytes(classifierBytes));
    }
  }

  @Override
  public double[] distributionForInstance(Instance row) throws Exception {
    return distributions(List.of(row))[0];
  }

  @Override
  public double[][] distributionsForInstances(Instances rows) throws Exception {
    return distributions(rows);
  }

  @Override
  public boolean implementsMoreEfficientBatchPrediction() {
    return true;
  }

  private double[][] distributions(List<Instance> instances) throws Exception {
    double[][] distributions = new double[instances.size()][];
    if (classOnly != null) {
      for (int i = 0; i < distributions.length; i++) {
        distributions[i] = classOnly.distributionForInstance(instances.get(i));
      }
      return distributions;
    }
    Built built = built();
    if (instances.isEmpty()) {
      return distributions;
    }
    Rows rows = built.columns().in(instances.get(0)).rows(instances);
    built.drift().check(rows).ifPresent(Remarks.PRINTED.warn());
    List<String> classes = built.classifier().classes();
    if (classes.isEmpty()) {
      return Arrays.stream(built.classifier().predict(rows, getNumExecutionSlots()))
          .mapToObj(number -> new double[] {number})
          .toArray(double[][]::new);
    }
    // A loaded classifier may have fewer classes than the data declares, and in another order.
    Attribute target = Objects.requireNonNull(header).classAttribute();
    int[] places = LearnedClass.places(classes, target);
    double[][] probabilities = built.classifier().probabilities(rows, getNumExecutionSlots());
    for (int i = 0; i < distributions.length; i++) {
      distributions[i] = new double[target.numValues()];
      for (int c = 0; c < classes.size(); c++) {
        distributions[i][places[c]] = probabilities[i][c];
      }
    }
    return distributions;
  }

  /** One interval, from the errors on held-out rows. Without attributes, nothing bounds it. */
  @Override
  public double[][] predictIntervals(Instance row, double confidence) {
    return classOnly != null
        ? new double[][] {{Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY}}
        : built()
            .classifier()
            .interval(built().columns().in(row).rows(List.of(row)), confidence, 1);
  }

  private Built built() {
    if (built == null) {
      throw new IllegalStateException("There are no atoms yet: build the classifier first.");
    }
    return built;
  }

  @Override
  public Enumeration<String> enumerateMeasures() {
    return Collections.enumeration(List.of(NUM_ATOMS, HELD_OUT_ERROR));
  }

  /**
   * Returns the number of atoms, or the held-out error: the share of wrong rows, or for a numeric
   * class the root mean square error.
   */
  @Override
  public double getMeasure(String name) {
    boolean atoms = NUM_ATOMS.equalsIgnoreCase(name);
    if (!atoms && !HELD_OUT_ERROR.equalsIgnoreCase(name)) {
      throw Refusal.format(
          "CNSCClassifier has no %s: ask for %s or %s.", name, NUM_ATOMS, HELD_OUT_ERROR);
    }
    if (built == null) {
      return atoms ? 0 : Double.NaN;
    }
    cnsc.Classifier classifier = built.classifier();
    double error = classifier.classes().isEmpty() ? classifier.heldOut() : 1 - classifier.heldOut();
    return atoms ? classifier.size() : error;
  }

  @Override
  public void setEnvironment(Environment environment) {
    this.environment = environment;
  }

  /** The classifier, once it is trained or loaded. */
  public Optional<cnsc.Classifier> fitted() {
    return Optional.ofNullable(built).map(Built::classifier);
  }

  private void use(cnsc.Classifier classifier) {
    built =
        new Built(
            classifier,
            new LearnedColumns(Objects.requireNonNull(header), classifier.schema()),
            Drift.of(classifier));
  }

  @Override
  public String toString() {
    if (classOnly != null) {
      return classOnly.toString();
    }
    return built == null
        ? "CNSCClassifier: no model has been built yet."
        : built.classifier().toString();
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

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  @Override
  public String atomsTipText() {
    return ATOMS.help();
  }

  public String getSparsityAsText() {
    return SPARSITY.textIn(options);
  }

  public void setSparsity(String value) {
    set(SPARSITY, value);
  }

  @Override
  public String sparsityTipText() {
    return SPARSITY.help();
  }

  @Override
  public String scaleTipText() {
    return SCALE.help();
  }
}
