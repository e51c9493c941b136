package weka.clusterers;

import static cnsc.internal.weka.OptionList.value;
import static java.util.Objects.requireNonNull;

import cnsc.Assignment;
import cnsc.Clusters;
import cnsc.Cnsc;
import cnsc.Drift;
import cnsc.Model;
import cnsc.Options;
import cnsc.Rows;
import cnsc.internal.weka.CentroidTable;
import cnsc.internal.weka.ClusterTree;
import cnsc.internal.weka.EvaluationCommand;
import cnsc.internal.weka.ExplorerLog;
import cnsc.internal.weka.FitProperties;
import cnsc.internal.weka.HeaderWarnings;
import cnsc.internal.weka.LearnedColumns;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.Remarks;
import cnsc.internal.weka.Stopping;
import cnsc.internal.weka.Training;
import cnsc.spi.Choices;
import cnsc.spi.ClusterSettings;
import cnsc.spi.OldOptions;
import cnsc.spi.Setting;
import cnsc.spi.guess.IdRule;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;
import weka.core.Capabilities;
import weka.core.Drawable;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;

/** Clusters rows by their sparse codes. Nominal attributes enter as indicators. */
public class CNSCClusterer extends RandomizableClusterer
    implements NumberOfClustersRequestable,
        DensityBasedClusterer,
        Drawable,
        WeightedInstancesHandler,
        FitProperties {
  private static final long serialVersionUID = 1;

  // Weka's base class has the seed.
  private static final OptionList OPTIONS =
      new OptionList(
          Stream.<Setting<?>>concat(
                  Stream.of(ClusterSettings.CLUSTERS),
                  ClusterSettings.ALL.stream().filter(setting -> !setting.equals(Setting.SEED)))
              .toList());

  // These four fields are the serial form, which every later release must read.
  private HashMap<String, String> options = OptionList.noneGiven();
  private @Nullable Instances header;
  private byte @Nullable [] modelBytes;

  /**
   * Whether training chooses the columns. A clusterer that release 1 or 2 serialised has false
   * here, and codes all columns as declared.
   */
  private boolean choosesColumns = true;

  private transient @Nullable Built built;

  /** The clusters that {@link #modelBytes} holds, and where their columns are in a row. */
  private record Built(Clusters clusters, LearnedColumns columns, Drift drift) {}

  public CNSCClusterer() {}

  public static void main(String[] arguments) {
    EvaluationCommand.run(new CNSCClusterer(), arguments);
  }

  @Override
  public void run(Object clusterer, String[] arguments) {
    EvaluationCommand.run((DensityBasedClusterer) clusterer, arguments);
  }

  public String globalInfo() {
    return "Learns a few nonnegative parts (atoms), and clusters the rows by how they mix them."
        + " Nominal attributes enter as indicators; ids, strings, dates and relations are"
        + " ignored.\n\n"
        + "Weka's classes to clusters evaluation does not finish with more than about a"
        + " dozen classes.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = new Capabilities(this);
    capabilities.enableAllAttributes();
    capabilities.enable(Capabilities.Capability.MISSING_VALUES);
    capabilities.enable(Capabilities.Capability.NO_CLASS);
    return capabilities;
  }

  @Override
  public void buildClusterer(Instances data) throws Exception {
    getCapabilities().testWithFail(data);
    built = null;
    modelBytes = null;
    header = data.stringFreeStructure();
    IdRule rule = IdRule.of(value(Setting.IDS, options), false);
    Training training = choosesColumns ? Training.of(data, rule) : Training.asDeclared(data);
    try {
      Clusters clusters = OPTIONS.inOwnWords(() -> cluster(training.rows()));
      modelBytes = clusters.model().toBytes();
      use(clusters);
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
    built().clusters().model().guesses().forEach(Remarks.PRINTED.note());
    HeaderWarnings.ignoredText(data).forEach(Remarks.PRINTED.warn());
    HeaderWarnings.numbersAsLabels(data).forEach(Remarks.PRINTED.warn());
    built().clusters().model().warnings(OPTIONS::spell).forEach(Remarks.PRINTED.warn());
  }

  private Clusters cluster(Rows rows) {
    return Cnsc.cluster(
        rows, getNumClusters(), getAssign(), fitOptions(options), ExplorerLog.progress());
  }

  private Options fitOptions(Map<String, String> texts) {
    ClusterSettings.requireAtoms(
        value(ClusterSettings.ATOMS, texts),
        value(ClusterSettings.CLUSTERS, texts),
        value(ClusterSettings.ASSIGN, texts));
    return Options.builder().set(Setting.ofFit(texts)).seed(getSeed()).build();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    // In release 2, the default scale was none, and the rule auto then chose a scale itself.
    if (!choosesColumns && getAssign() == Assignment.AUTO && getScale() == Options.Scale.NONE) {
      setScale(Options.Scale.AUTO);
    }
    OptionList.upgrade(options, CNSCClusterer::upgrade);
    if (modelBytes != null) {
      use(Model.fromBytes(modelBytes).clusters().orElseThrow());
    }
  }

  /**
   * Before release 4, a sparsity of 0.05 meant auto under the rule auto, and 0.01 meant 0 with
   * pure.
   */
  private static void upgrade(Map<String, String> texts) {
    String name = Setting.SPARSITY.name();
    String sparsity = Setting.SPARSITY.textIn(texts);
    OldOptions.upgrade(texts);
    if (OptionList.value(Setting.LOSS, texts) != Choices.Loss.KL
        && !Setting.SPARSITY.textIn(texts).equals(sparsity)) {
      texts.put(name, OptionList.value(Setting.PURE, texts) ? "0.0" : sparsity);
    }
    if (OptionList.value(ClusterSettings.ASSIGN, texts) == Assignment.AUTO) {
      OldOptions.autoIfUsual(ClusterSettings.SPARSITY, texts);
    }
  }

  @Override
  public String sparsityTipText() {
    return ClusterSettings.SPARSITY.help();
  }

  private void use(Clusters clusters) {
    built =
        new Built(
            clusters,
            new LearnedColumns(requireNonNull(header), clusters.model().schema()),
            Drift.of(clusters.model()));
  }

  /** The model with its clusters, once they are built. */
  public Optional<Model> fitted() {
    return Optional.ofNullable(built).map(known -> known.clusters().model());
  }

  @Override
  public int graphType() {
    return TREE;
  }

  /** The Explorer offers plug-ins only for the results of a clusterer that has a graph. */
  @Override
  public String graph() {
    return ClusterTree.of(built().clusters());
  }

  private Built built() {
    if (built == null) {
      throw new IllegalStateException("There are no clusters yet: build the clusterer first.");
    }
    return built;
  }

  @Override
  public int numberOfClusters() {
    return built == null ? getNumClusters() : built.clusters().size();
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    return built().clusters().membershipsOfCode(code(row));
  }

  @Override
  public double[] clusterPriors() {
    return MathArrays.normalizeArray(built().clusters().sizes(), 1);
  }

  /** A clusterer that was saved without centres has no density, and gives 0 for every row. */
  @Override
  public double logDensityForInstance(Instance row) {
    Clusters clusters = built().clusters();
    return clusters.hasCentres()
        ? clusters.logDensity(built().columns().in(row).table(List.of(row)).values(0))
        : 0;
  }

  /** log(the row's density × each membership), so that densities and memberships always agree. */
  @Override
  public double[] logJointDensitiesForInstance(Instance row) {
    double density = logDensityForInstance(row);
    return Arrays.stream(distributionForInstance(row))
        .map(share -> density + finiteLog(share))
        .toArray();
  }

  @Override
  public double[] logDensityPerClusterForInstance(Instance row) {
    return MathArrays.ebeSubtract(
        logJointDensitiesForInstance(row),
        Arrays.stream(clusterPriors()).map(CNSCClusterer::finiteLog).toArray());
  }

  private static double finiteLog(double share) {
    return Math.log(Math.max(share, Double.MIN_NORMAL));
  }

  private double[] code(Instance row) {
    Rows rows = built().columns().in(row).row(row, 0);
    double[] code = built().clusters().model().encoding(rows, 1).code(0);
    built().drift().check(rows).ifPresent(Remarks.PRINTED.warn());
    return code;
  }

  /** Weka's own rule would take memberships within 1e-6 of each other as tied. */
  @Override
  public int clusterInstance(Instance row) {
    return built().clusters().assignCode(code(row));
  }

  @Override
  public String toString() {
    if (built == null) {
      return "CNSCClusterer: no model has been built yet.";
    }
    Clusters clusters = built.clusters();
    return clusters.model().overview()
        + "\n"
        + clusters
        + (clusters.hasCentres() && header != null ? "\n" + CentroidTable.of(clusters, header) : "")
        + clusters.model().warnings(OPTIONS::spell).stream()
            .map(warning -> "\nWarning: " + warning + "\n")
            .collect(Collectors.joining());
  }

  @Override
  public Enumeration<Option> listOptions() {
    return OPTIONS.describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    HashMap<String, String> parsed = OPTIONS.parse(arguments, CNSCClusterer::upgrade);
    String seed = Utils.getOption("S", arguments.clone());
    if (!seed.isEmpty()) {
      OptionList.parse(Setting.whole("seed", "S", 1, Integer.MIN_VALUE, "", ""), seed);
    }
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    OPTIONS.inOwnWords(() -> fitOptions(parsed));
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

  public int getNumClusters() {
    return Integer.parseInt(ClusterSettings.CLUSTERS.textIn(options));
  }

  @Override
  public void setNumClusters(int value) {
    set(ClusterSettings.CLUSTERS, value);
  }

  public String numClustersTipText() {
    return ClusterSettings.CLUSTERS.help();
  }

  @Override
  public String atomsTipText() {
    return ClusterSettings.ATOMS.help();
  }

  public Assignment getAssign() {
    return OptionList.value(ClusterSettings.ASSIGN, options);
  }

  public void setAssign(Assignment value) {
    set(ClusterSettings.ASSIGN, value);
  }

  public String assignTipText() {
    return ClusterSettings.ASSIGN.help();
  }
}
