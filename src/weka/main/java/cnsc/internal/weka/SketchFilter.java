package cnsc.internal.weka;

import cnsc.spi.Naming;
import cnsc.spi.Setting;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weka.core.Capabilities;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.WeightedInstancesHandler;
import weka.filters.SimpleStreamFilter;
import weka.filters.UnsupervisedFilter;

/**
 * What the streamable sketches share: their size, seed and range, and the passing of all else.
 * Saved models hold this class's name and its one field, so both must stay.
 */
public abstract class SketchFilter extends SimpleStreamFilter
    implements UnsupervisedFilter, WeightedInstancesHandler, RangeAndSeedProperties {
  private static final long serialVersionUID = 1;
  private static final Setting<Integer> SIZE =
      Setting.whole(
          "size",
          "K",
          100,
          1,
          "",
          "The number of projections or hashes. The error falls with the square root of this.");

  private final HashMap<String, String> options = new HashMap<>();
  private transient @Nullable Selection selection;
  private transient @Nullable PassThrough layout;
  private transient long rows;

  protected SketchFilter() {}

  /** The option that the subclass adds to those which all sketch filters share. */
  protected abstract Setting<?> ownSetting();

  /** The number of new attributes. It throws if an option is out of range. */
  protected abstract int width();

  /** What the new attributes are called, before their numbers. */
  protected abstract String prefix();

  protected abstract Instance sketch(
      Instance source, Nonzeros row, PassThrough output, Instances header);

  @Override
  public void run(Object filter, String[] arguments) {
    FilterCommand.run((weka.filters.Filter) filter, arguments);
  }

  @Override
  public Capabilities getCapabilities() {
    return PassThrough.capabilities(this);
  }

  @Override
  protected Instances determineOutputFormat(Instances header) {
    selection = null;
    layout = null;
    rows = 0;
    return new PassThrough(header, select(header)::codes, width())
        .header(Naming.numbered(prefix(), width()));
  }

  /** Weka's own method would swallow an error, and drop the row. */
  @Override
  public boolean input(Instance row) {
    if (inputFormatPeek() == null) {
      throw new IllegalStateException("No input instance format defined");
    }
    if (m_NewBatch) {
      resetQueue();
      m_NewBatch = false;
      rows = 0;
    }
    push(process(row), false);
    return true;
  }

  @Override
  protected Instance process(Instance source) {
    if (selection == null || layout == null) {
      selection = select(inputFormatPeek());
      layout = new PassThrough(inputFormatPeek(), selection::codes, width());
    }
    return sketch(
        source, Nonzeros.of(selection, source, "row " + ++rows), layout, outputFormatPeek());
  }

  @Override
  public Enumeration<Option> listOptions() {
    return optionList().describe(super.listOptions());
  }

  @Override
  public void setOptions(String[] arguments) throws Exception {
    Map<String, String> parsed = optionList().parse(arguments);
    options.clear();
    options.putAll(parsed);
    super.setOptions(arguments);
    OptionList.requireNoneLeft(arguments);
    width();
  }

  @Override
  public String[] getOptions() {
    return optionList().format(options, super.getOptions());
  }

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  private OptionList optionList() {
    return new OptionList(
        List.of(ownSetting(), SIZE, Setting.SEED, FilterOptions.RANGE, FilterOptions.INVERT));
  }

  private Selection select(Instances header) {
    return Selection.numeric(header, getAttributeIndices(), getInvertSelection());
  }

  public int getSize() {
    return Integer.parseInt(text(SIZE));
  }

  public void setSize(int value) {
    set(SIZE, value);
  }

  public String sizeTipText() {
    return SIZE.help();
  }
}
