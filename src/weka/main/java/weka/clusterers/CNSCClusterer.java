package weka.clusterers;

import static cnsc.internal.weka.OptionList.text;
import static cnsc.internal.weka.OptionList.value;
import static java.util.Objects.requireNonNull;

import cnsc.Assignment;
import cnsc.internal.cluster.ClusterOptions;
import cnsc.internal.cluster.Clustering;
import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import cnsc.internal.math.Vectors;
import cnsc.internal.model.Encoder;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.RowEncoder;
import cnsc.internal.model.Summary;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import cnsc.internal.weka.Citation;
import cnsc.internal.weka.ClustererCommand;
import cnsc.internal.weka.FitProperties;
import cnsc.internal.weka.HeaderWarnings;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.Selection;
import cnsc.internal.weka.Stopping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;

/** Clusters rows by their sparse codes. Nominal attributes enter as indicators. */
public class CNSCClusterer extends RandomizableClusterer
    implements NumberOfClustersRequestable,
        WeightedInstancesHandler,
        TechnicalInformationHandler,
        FitProperties {
  private static final long serialVersionUID = 1;

  // Weka's base class has the seed.
  private static final OptionList OPTIONS =
      new OptionList(
          Stream.<Setting<?>>concat(
                  Stream.of(ClusterOptions.CLUSTERS),
                  ClusterOptions.ALL.stream().filter(setting -> setting != Setting.SEED))
              .toList());

  // These three fields are the serial form, which every later release must read.
  private HashMap<String, String> options = OPTIONS.defaults();
  private @Nullable Instances header;
  private byte @Nullable [] modelBytes;

  private transient @Nullable Built built;

  /** What the model's bytes hold, ready for use. */
  private record Built(
      FittedModel model, Clustering clustering, Selection selection, RowEncoder encoder) {}

  public CNSCClusterer() {}

  public static void main(String[] arguments) {
    ClustererCommand.run(new CNSCClusterer(), arguments);
  }

  @Override
  public void run(Object clusterer, String[] arguments) {
    ClustererCommand.run((Clusterer) clusterer, arguments);
  }

  public String globalInfo() {
    return "Learns a few nonnegative parts (atoms), and clusters the rows by how they mix them."
        + " Nominal attributes enter as indicators; strings, dates and relations are"
        + " ignored.\n\n"
        + "Weka's classes to clusters evaluation does not finish with more than about a"
        + " dozen classes.\n\n"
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
    try {
      Fit fit =
          Fit.run(
              Selection.numericAndNominal(data).table(data),
              fitSettings(options),
              null,
              Listener.NONE);
      double[] weights = data.stream().mapToDouble(Instance::weight).toArray();
      Clustering clustering =
          Clustering.of(fit.codes(), weights, getNumClusters(), getAssign(), getSeed());
      modelBytes = ModelFile.toBytes(clustering.addTo(fit.model()));
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
    HeaderWarnings.ignoredText(data).forEach(HeaderWarnings::print);
    HeaderWarnings.numbersAsLabels(data).forEach(HeaderWarnings::print);
    warnings(built()).forEach(HeaderWarnings::print);
  }

  private Settings fitSettings(Map<String, String> texts) {
    int atoms =
        ClusterOptions.atoms(
            value(ClusterOptions.ATOMS, texts),
            value(ClusterOptions.CLUSTERS, texts),
            value(ClusterOptions.ASSIGN, texts));
    Map<String, String> resolved = new HashMap<>(texts);
    resolved.put(Setting.ATOMS.name(), String.valueOf(atoms));
    return OptionList.fitSettings(resolved).with(Setting.SEED, (long) getSeed());
  }

  private List<String> warnings(Built parts) {
    List<String> warnings = new ArrayList<>(parts.model().report().warnings());
    warnings.replaceAll(warning -> warning.replace(Setting.ATOMS.toString(), "-atoms"));
    if (parts.clustering().size() < getNumClusters()) {
      warnings.add(
          "The codes allow only "
              + parts.clustering().size()
              + " clusters: use more -atoms, or lower sparsity (-L).");
    }
    return warnings;
  }

  private Built built() throws IOException {
    if (modelBytes == null || header == null) {
      throw new IllegalStateException("There are no clusters yet: build the clusterer first.");
    }
    if (built == null) {
      FittedModel model = ModelFile.fromBytes(modelBytes, "The serialised clusterer");
      built =
          new Built(
              model,
              Clustering.in(model).orElseThrow(),
              Selection.numericAndNominal(header),
              new Encoder(model.dictionary()).forSingleRows());
    }
    return built;
  }

  @Override
  public int numberOfClusters() throws IOException {
    return modelBytes == null ? getNumClusters() : built().clustering().size();
  }

  @Override
  public synchronized double[] distributionForInstance(Instance row) throws IOException {
    Built parts = built();
    if (row.numAttributes() != requireNonNull(header).numAttributes()) {
      throw new IllegalArgumentException(
          "The row has "
              + row.numAttributes()
              + " attributes and the clusterer was built on "
              + header.numAttributes()
              + ": give both files one header.");
    }
    return parts
        .clustering()
        .memberships(parts.encoder().encode(parts.selection().table(row, 0), 0).code());
  }

  /** Weka's own rule would take memberships within 1e-6 of each other as tied. */
  @Override
  public int clusterInstance(Instance row) throws IOException {
    return Vectors.largest(distributionForInstance(row));
  }

  @Override
  public String toString() {
    if (modelBytes == null) {
      return "CNSCClusterer: no model has been built yet.";
    }
    try {
      Built parts = built();
      return Summary.overview(parts.model())
          + "\n"
          + parts.clustering().describe(parts.model())
          + warnings(parts).stream()
              .map(warning -> "\nWarning: " + warning + "\n")
              .collect(Collectors.joining());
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
    String seed = Utils.getOption("S", arguments.clone());
    if (!seed.isEmpty()) {
      Setting.whole("seed", "S", 1, Integer.MIN_VALUE, "", "").parse(seed);
    }
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    fitSettings(parsed);
    options = parsed;
  }

  @Override
  public String[] getOptions() {
    return OPTIONS.format(options, super.getOptions());
  }

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  @OptionMetadata(displayName = "numClusters", description = "", displayOrder = 1)
  public int getNumClusters() {
    return Integer.parseInt(text(ClusterOptions.CLUSTERS, options));
  }

  @Override
  public void setNumClusters(int value) {
    options.put(ClusterOptions.CLUSTERS.name(), String.valueOf(value));
  }

  public String numClustersTipText() {
    return ClusterOptions.CLUSTERS.help();
  }

  public String getAtoms() {
    return text(ClusterOptions.ATOMS, options);
  }

  public void setAtoms(String value) {
    options.put(ClusterOptions.ATOMS.name(), value);
  }

  public String atomsTipText() {
    return ClusterOptions.ATOMS.help();
  }

  public Assignment getAssign() {
    return value(ClusterOptions.ASSIGN, options);
  }

  public void setAssign(Assignment value) {
    options.put(ClusterOptions.ASSIGN.name(), value.toString());
  }

  public String assignTipText() {
    return ClusterOptions.ASSIGN.help();
  }
}
