package cnsc.internal.weka;

import static java.util.Objects.requireNonNull;

import cnsc.Absent;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Names;
import cnsc.Nominal;
import cnsc.spi.Choices;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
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
import java.util.function.Consumer;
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

/**
 * A filter that fits a model to its first batch, or loads one, and encodes all later rows with it.
 * It is not {@code Randomizable}, or FilteredClassifier would replace its seed.
 */
public abstract class CodingFilter extends SimpleBatchFilter
    implements WeightedInstancesHandler,
        EnvironmentHandler,
        SchemeProperties,
        PatchProperties,
        ModelFileProperties,
        RangeAndSeedProperties {
  private static final long serialVersionUID = 1;

  private transient HashMap<String, String> options = OptionList.noneGiven();
  private transient @Nullable Model model;
  private transient @Nullable Coder coder;
  private transient @Nullable Environment environment;
  private transient long rowsInBatch;

  protected abstract OptionList optionList();

  /** Checks the options, and returns the work that they ask for. */
  protected abstract FilterJob job(Map<String, String> texts, @Nullable Environment environment);

  private FilterJob job() {
    return job(options, environment);
  }

  /** Takes the filter's own options out of a command line. */
  protected Map<String, String> parse(String[] arguments) throws Exception {
    return optionList().parse(arguments);
  }

  @Override
  public void run(Object filter, String[] arguments) {
    FilterCommand.run((Filter) filter, arguments);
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
      Encoding encoding = job().fit(batch, ExplorerLog.progress(), Remarks.PRINTED);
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

  private Coder coder() {
    if (coder == null) {
      coder = new Coder(requireNonNull(model), inputFormatPeek(), job());
    }
    return coder;
  }

  /**
   * The serial form, which every later release must read. Each subclass declares it as its own,
   * because that is where the schemes saved by releases 1 to 3 hold it.
   */
  protected static ObjectStreamField[] serialForm() {
    return new ObjectStreamField[] {
      new ObjectStreamField("options", HashMap.class),
      new ObjectStreamField("modelBytes", byte[].class)
    };
  }

  /** Writes the serial form. It changes no field, since several threads may copy the filter. */
  protected final void writeFields(ObjectOutputStream out) throws IOException {
    ObjectOutputStream.PutField fields = out.putFields();
    fields.put("options", options);
    fields.put("modelBytes", model == null ? null : model.toBytes());
    out.writeFields();
  }

  /** Reads the serial form, and upgrades the options if one of the releases 1 to 3 wrote them. */
  protected final void readFields(ObjectInputStream in, Consumer<Map<String, String>> upgrade)
      throws IOException, ClassNotFoundException {
    ObjectInputStream.GetField fields = in.readFields();
    options = new HashMap<>();
    ((Map<?, ?>) fields.get("options", null))
        .forEach((name, text) -> options.put((String) name, (String) text));
    OptionList.upgrade(options, upgrade);
    model =
        fields.get("modelBytes", null) instanceof byte[] bytes
            ? Model.fromBytes(bytes).with(options)
            : null;
  }

  @Override
  public void setEnvironment(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Enumeration<Option> listOptions() {
    return optionList().describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    HashMap<String, String> parsed = new HashMap<>(parse(arguments));
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    job(parsed, environment);
    options = parsed;
  }

  @Override
  public String[] getOptions() {
    return optionList().format(options, super.getOptions());
  }

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  public Names getNames() {
    return Choices.parse(Names.class, text(Setting.NAMES));
  }

  public void setNames(Names value) {
    set(Setting.NAMES, value);
  }

  public String namesTipText() {
    return Setting.NAMES.help();
  }

  public Nominal getNominal() {
    return OptionList.value(Roles.NOMINAL, optionTexts());
  }

  public void setNominal(Nominal value) {
    set(Roles.NOMINAL, value);
  }

  public String nominalTipText() {
    return Roles.NOMINAL.help();
  }

  public boolean getAppend() {
    return OptionList.value(FilterOptions.APPEND, optionTexts());
  }

  public void setAppend(boolean value) {
    set(FilterOptions.APPEND, value);
  }

  public String appendTipText() {
    return FilterOptions.APPEND.help();
  }

  public Absent getAbsent() {
    return Choices.parse(Absent.class, text(Setting.ABSENT));
  }

  public void setAbsent(Absent value) {
    set(Setting.ABSENT, value);
  }

  public String absentTipText() {
    return Setting.ABSENT.help();
  }
}
