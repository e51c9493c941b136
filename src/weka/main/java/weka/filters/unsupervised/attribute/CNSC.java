package weka.filters.unsupervised.attribute;

import static cnsc.internal.weka.OptionList.text;
import static java.util.Objects.requireNonNull;

import cnsc.Emit;
import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import cnsc.internal.math.WarmUp;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.model.Summary;
import cnsc.internal.options.Setting;
import cnsc.internal.weka.Citation;
import cnsc.internal.weka.Coder;
import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.FilterOptions;
import cnsc.internal.weka.FitProperties;
import cnsc.internal.weka.HeaderWarnings;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.PassThrough;
import cnsc.internal.weka.Stopping;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import javax.swing.JFileChooser;
import org.jspecify.annotations.Nullable;
import weka.core.Capabilities;
import weka.core.Environment;
import weka.core.EnvironmentHandler;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.OptionMetadata;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;
import weka.filters.Filter;
import weka.filters.SimpleBatchFilter;
import weka.filters.UnsupervisedFilter;
import weka.gui.FilePropertyMetadata;

/**
 * Learns nonnegative atoms from the first batch, and rewrites every row as its sparse code. It is
 * not {@code Randomizable}, or FilteredClassifier would replace its seed.
 */
public class CNSC extends SimpleBatchFilter
    implements UnsupervisedFilter,
        WeightedInstancesHandler,
        TechnicalInformationHandler,
        EnvironmentHandler,
        FitProperties {
  private static final long serialVersionUID = 1;

  // These two fields are the serial form, which every later release must read.
  private HashMap<String, String> options = FilterOptions.ALL.defaults();
  private byte @Nullable [] modelBytes;

  private transient @Nullable FittedModel model;
  private transient @Nullable Coder coder;
  private transient @Nullable Environment environment;
  private transient long rowsInBatch;

  public CNSC() {}

  public static void main(String[] arguments) {
    FilterCommand.run(new CNSC(), arguments);
  }

  @Override
  public void run(Object filter, String[] arguments) {
    FilterCommand.run((Filter) filter, arguments);
  }

  @Override
  public String globalInfo() {
    return "Learns a few nonnegative parts (atoms) from the numeric attributes, and rewrites each"
        + " row as a sparse, nonnegative mix of them. With sparsity 0 this is nonnegative"
        + " matrix factorisation (NMF). The class and all other attributes pass through.\n\n"
        + "To cross-validate, put this filter in a FilteredClassifier, so that the atoms"
        + " never see a test fold.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  public TechnicalInformation getTechnicalInformation() {
    return Citation.paper();
  }

  @Override
  public Capabilities getCapabilities() {
    return PassThrough.capabilities(this);
  }

  @Override
  public boolean setInputFormat(Instances header) throws Exception {
    model = null;
    modelBytes = null;
    coder = null;
    WarmUp.start((double) getAtoms() * header.size() * header.numAttributes());
    FilterJob job = job();
    if (job.loadsModel()) {
      model = job.load(header, HeaderWarnings::print);
    }
    return super.setInputFormat(header);
  }

  @Override
  protected boolean hasImmediateOutputFormat() {
    return model != null;
  }

  @Override
  protected Instances determineOutputFormat(Instances header) throws Exception {
    return model == null ? job().outputHeader(header) : coder().header();
  }

  /** Once there is a model, a row is encoded at once, without the detour through a batch. */
  @Override
  public boolean input(Instance row) throws Exception {
    if (model == null || inputFormatPeek() == null) {
      return super.input(row);
    }
    if (m_NewBatch) {
      resetQueue();
      m_NewBatch = false;
      rowsInBatch = 0;
    }
    push(coder().encode(row, rowsInBatch++, outputFormatPeek()), false);
    return true;
  }

  @Override
  public boolean batchFinished() throws Exception {
    if (model == null && inputFormatPeek() != null && inputFormatPeek().isEmpty()) {
      throw new IllegalArgumentException(
          "There is nothing to learn from: the first batch has no rows. Give some, or set"
              + " -load-model.");
    }
    return super.batchFinished();
  }

  @Override
  protected Instances process(Instances batch) throws Exception {
    try {
      Instances header = outputFormatPeek().stringFreeStructure();
      if (model != null) {
        return coder().encode(batch, header);
      }
      Fit fit = job().fit(batch, Listener.NONE, HeaderWarnings::print);
      model = fit.model();
      if (getDebug()) {
        System.err.print(this);
      }
      return coder().output(batch, fit.codes(), header);
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
  }

  /** A summary of the model, once there is one. */
  @Override
  public String toString() {
    return model == null ? super.toString() : Summary.of(model);
  }

  private FilterJob job() {
    return new FilterJob(options, environment == null ? Environment.getSystemWide() : environment);
  }

  private Coder coder() {
    if (coder == null) {
      coder = new Coder(requireNonNull(model), inputFormatPeek(), job());
    }
    return coder;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    modelBytes = model == null ? null : ModelFile.toBytes(model);
    out.defaultWriteObject();
    modelBytes = null;
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    model = modelBytes == null ? null : ModelFile.fromBytes(modelBytes, "the serialised filter");
    modelBytes = null;
  }

  @Override
  public void setEnvironment(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Enumeration<Option> listOptions() {
    return FilterOptions.ALL.describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    HashMap<String, String> parsed = FilterOptions.ALL.parse(arguments);
    setDebug(Utils.getFlag("output-debug-info", arguments));
    setDoNotCheckCapabilities(Utils.getFlag("do-not-check-capabilities", arguments));
    OptionList.requireNoneLeft(arguments);
    OptionList.fitSettings(parsed);
    options = parsed;
  }

  @Override
  public String[] getOptions() {
    return FilterOptions.ALL.format(options, super.getOptions());
  }

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  private void set(Setting<?> setting, Object value) {
    options.put(setting.name(), value.toString());
  }

  @OptionMetadata(displayName = "atoms", description = "", displayOrder = 1)
  public int getAtoms() {
    return Integer.parseInt(text(Setting.ATOMS, options));
  }

  public void setAtoms(int value) {
    set(Setting.ATOMS, value);
  }

  public String atomsTipText() {
    return Setting.ATOMS.help();
  }

  public long getSeed() {
    return Long.parseLong(text(Setting.SEED, options));
  }

  public void setSeed(long value) {
    set(Setting.SEED, value);
  }

  public String seedTipText() {
    return Setting.SEED.help();
  }

  public Emit getEmit() {
    return OptionList.value(FilterOptions.EMIT, options);
  }

  public void setEmit(Emit value) {
    set(FilterOptions.EMIT, value);
  }

  public String emitTipText() {
    return FilterOptions.EMIT.help();
  }

  public String getFixed() {
    return text(Setting.FIXED, options);
  }

  public void setFixed(String value) {
    set(Setting.FIXED, value);
  }

  public String fixedTipText() {
    return Setting.FIXED.help();
  }

  public String getAttributeIndices() {
    return text(FilterOptions.RANGE, options);
  }

  public void setAttributeIndices(String value) {
    set(FilterOptions.RANGE, value);
  }

  public String attributeIndicesTipText() {
    return FilterOptions.RANGE.help();
  }

  public boolean getInvertSelection() {
    return Boolean.parseBoolean(text(FilterOptions.INVERT, options));
  }

  public void setInvertSelection(boolean value) {
    set(FilterOptions.INVERT, value);
  }

  public String invertSelectionTipText() {
    return FilterOptions.INVERT.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  public File getInitialAtoms() {
    return new File(text(FilterOptions.INITIAL_ATOMS, options));
  }

  public void setInitialAtoms(File value) {
    set(FilterOptions.INITIAL_ATOMS, value);
  }

  public String initialAtomsTipText() {
    return FilterOptions.INITIAL_ATOMS.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.SAVE_DIALOG, directoriesOnly = false)
  public File getSaveModel() {
    return new File(text(FilterOptions.SAVE_MODEL, options));
  }

  public void setSaveModel(File value) {
    set(FilterOptions.SAVE_MODEL, value);
  }

  public String saveModelTipText() {
    return FilterOptions.SAVE_MODEL.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  public File getLoadModel() {
    return new File(text(FilterOptions.LOAD_MODEL, options));
  }

  public void setLoadModel(File value) {
    set(FilterOptions.LOAD_MODEL, value);
  }

  public String loadModelTipText() {
    return FilterOptions.LOAD_MODEL.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.SAVE_DIALOG, directoriesOnly = false)
  public File getExportAtoms() {
    return new File(text(FilterOptions.EXPORT_ATOMS, options));
  }

  public void setExportAtoms(File value) {
    set(FilterOptions.EXPORT_ATOMS, value);
  }

  public String exportAtomsTipText() {
    return FilterOptions.EXPORT_ATOMS.help();
  }

  public boolean getOverwrite() {
    return Boolean.parseBoolean(text(FilterOptions.OVERWRITE, options));
  }

  public void setOverwrite(boolean value) {
    set(FilterOptions.OVERWRITE, value);
  }

  public String overwriteTipText() {
    return FilterOptions.OVERWRITE.help();
  }
}
