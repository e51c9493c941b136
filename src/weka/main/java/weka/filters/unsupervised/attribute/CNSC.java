package weka.filters.unsupervised.attribute;

import static java.util.Objects.requireNonNull;

import cnsc.Emit;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Names;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Progress;
import cnsc.internal.output.Outputs;
import cnsc.internal.weka.Coder;
import cnsc.internal.weka.FilterCommand;
import cnsc.internal.weka.FilterJob;
import cnsc.internal.weka.FilterOptions;
import cnsc.internal.weka.FilterProperties;
import cnsc.internal.weka.OptionList;
import cnsc.internal.weka.PassThrough;
import cnsc.internal.weka.Remarks;
import cnsc.internal.weka.SchemeFiles;
import cnsc.internal.weka.Stopping;
import cnsc.spi.Choices;
import cnsc.spi.OldOptions;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import javax.swing.JFileChooser;
import org.jspecify.annotations.Nullable;
import weka.core.Capabilities;
import weka.core.Environment;
import weka.core.EnvironmentHandler;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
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
    implements UnsupervisedFilter, WeightedInstancesHandler, EnvironmentHandler, FilterProperties {
  private static final long serialVersionUID = 1;

  /** The serial form, which every later release must read. */
  @SuppressWarnings("UnusedVariable") // Serialisation reads it.
  private static final ObjectStreamField[] serialPersistentFields = {
    new ObjectStreamField("options", HashMap.class),
    new ObjectStreamField("modelBytes", byte[].class)
  };

  private HashMap<String, String> options = OptionList.noneGiven();

  private transient @Nullable Model model;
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
    return "Learns a few nonnegative parts (atoms) from the numeric and nominal attributes, and"
        + " rewrites each row as a sparse, nonnegative mix of them. With sparsity 0 this is"
        + " nonnegative matrix factorisation (NMF). The class, ids, texts and dates pass"
        + " through.\n\n"
        + "To cross-validate, put this filter in a FilteredClassifier, so that the atoms"
        + " never see a test fold.\n\n"
        + "For more information see:\n\n"
        + getTechnicalInformation();
  }

  @Override
  public Capabilities getCapabilities() {
    return PassThrough.capabilities(this);
  }

  @Override
  public boolean setInputFormat(Instances header) throws Exception {
    model = null;
    coder = null;
    FilterJob job = job();
    if (job.loadsModel()) {
      model = job.load(header, Remarks.PRINTED);
    }
    return super.setInputFormat(header);
  }

  @Override
  protected boolean hasImmediateOutputFormat() {
    return model != null;
  }

  /** Weka asks before the fit, when no attribute is known yet; {@link #process} then sets it. */
  @Override
  protected Instances determineOutputFormat(Instances header) throws Exception {
    return model == null
        ? new Instances(header.relationName(), new ArrayList<>(), 0)
        : coder().header();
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
    boolean hasOutput = super.batchFinished();
    if (coder != null) {
      coder.finishBatch(Remarks.PRINTED);
    }
    return hasOutput;
  }

  @Override
  protected Instances process(Instances batch) throws Exception {
    try {
      if (model != null) {
        return coder().encode(batch, outputFormatPeek().stringFreeStructure());
      }
      Encoding encoding = job().fit(batch, Progress.NONE, Remarks.PRINTED);
      model = encoding.model();
      if (getDebug()) {
        System.err.print(this);
      }
      // Only now is it known what is coded, and by how many atoms.
      setOutputFormat(coder().header());
      return coder().output(batch, encoding, outputFormatPeek().stringFreeStructure());
    } catch (CancellationException e) {
      throw Stopping.asInterrupted(e);
    }
  }

  /** The model, once the filter has fitted or loaded one. */
  public Optional<Model> fitted() {
    return Optional.ofNullable(model);
  }

  /** A summary of the model, once there is one. */
  @Override
  public String toString() {
    return model == null ? super.toString() : FilterJob.summary(model);
  }

  private FilterJob job() {
    return new FilterJob(options, environment);
  }

  private Coder coder() {
    if (coder == null) {
      coder = new Coder(requireNonNull(model), inputFormatPeek(), job());
    }
    return coder;
  }

  /**
   * Serialises the filter without writing to a field, since several threads may copy it at once.
   */
  private void writeObject(ObjectOutputStream out) throws IOException {
    ObjectOutputStream.PutField fields = out.putFields();
    fields.put("options", options);
    fields.put("modelBytes", model == null ? null : model.toBytes());
    out.writeFields();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    ObjectInputStream.GetField fields = in.readFields();
    options = new HashMap<>();
    ((Map<?, ?>) fields.get("options", null))
        .forEach((name, text) -> options.put((String) name, (String) text));
    OptionList.upgrade(options, CNSC::upgrade);
    model =
        fields.get("modelBytes", null) instanceof byte[] bytes
            ? Model.fromBytes(bytes).with(options)
            : null;
  }

  private static void upgrade(Map<String, String> texts) {
    // Releases 1 and 2 had no such option. They passed nominal attributes through, and coded ids.
    if (texts.putIfAbsent(Roles.NOMINAL.name(), Choices.word(Nominal.PASS)) == null) {
      texts.replace(FilterOptions.RANGE.name(), FilterOptions.RANGE.byDefault(), "1-last");
    }
    texts.putIfAbsent(Setting.SELECT.name(), Choices.word(Options.Select.NONE));
    upgradeFlow(texts);
  }

  /** Earlier releases named the atoms of a new fit by numbers, unless they were told otherwise. */
  private static void upgradeFlow(Map<String, String> texts) {
    OldOptions.upgrade(texts);
    if (SchemeFiles.LOAD_MODEL.textIn(texts).isEmpty()
        && Setting.NAMES.textIn(texts).equals(Setting.AUTO)) {
      texts.put(Setting.NAMES.name(), Names.NUMBERS.toString());
    }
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
    HashMap<String, String> parsed = FilterOptions.ALL.parse(arguments, CNSC::upgradeFlow);
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    new FilterJob(parsed, environment);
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

  public Emit getEmit() {
    return OptionList.value(Outputs.EMIT, options);
  }

  public void setEmit(Emit value) {
    set(Outputs.EMIT, value);
  }

  public String emitTipText() {
    return Outputs.EMIT.help();
  }

  public String getFixed() {
    return Setting.FIXED.textIn(options);
  }

  public void setFixed(String value) {
    set(Setting.FIXED, value);
  }

  public String fixedTipText() {
    return Setting.FIXED.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.OPEN_DIALOG, directoriesOnly = false)
  public File getInitialAtoms() {
    return new File(FilterOptions.INITIAL_ATOMS.textIn(options));
  }

  public void setInitialAtoms(File value) {
    set(FilterOptions.INITIAL_ATOMS, value);
  }

  public String initialAtomsTipText() {
    return FilterOptions.INITIAL_ATOMS.help();
  }

  @FilePropertyMetadata(fileChooserDialogType = JFileChooser.SAVE_DIALOG, directoriesOnly = false)
  public File getExportAtoms() {
    return new File(FilterOptions.EXPORT_ATOMS.textIn(options));
  }

  public void setExportAtoms(File value) {
    set(FilterOptions.EXPORT_ATOMS, value);
  }

  public String exportAtomsTipText() {
    return FilterOptions.EXPORT_ATOMS.help();
  }
}
