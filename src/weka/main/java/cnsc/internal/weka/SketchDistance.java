package cnsc.internal.weka;

import static java.util.Objects.requireNonNull;

import cnsc.spi.Setting;
import java.io.Serializable;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weka.core.Attribute;
import weka.core.DistanceFunction;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.neighboursearch.PerformanceStats;

/**
 * A distance between the sketches of two rows. The training rows and the current query are sketched
 * only once. Saved models hold this class's name and its fields, so they must stay.
 *
 * @param <S> a row's sketch
 */
public abstract class SketchDistance<S> implements DistanceFunction, OptionTexts, Serializable {
  private static final long serialVersionUID = 1;

  private final HashMap<String, String> options = new HashMap<>();

  /** False in a distance that releases 1 to 3 saved, which goes on ignoring nominal attributes. */
  private boolean comparesLabels = true;

  private @Nullable Instances data;
  private transient @Nullable Measure<S> measure;
  private transient @Nullable Map<Instance, Known<S>> known;
  private transient @Nullable Instance query;

  /** How rows of one header are sketched, and how far apart two sketches are. */
  public record Measure<S>(Function<Instance, S> sketch, ToDoubleBiFunction<S, S> distance) {}

  /** A row's sketch, which holds for as long as the row keeps this {@link StoredValues#storage}. */
  private record Known<S>(Object storage, S sketch) {}

  protected SketchDistance() {}

  /** The options beside the range. */
  protected abstract List<Setting<?>> ownSettings();

  protected abstract Measure<S> measure(Instances header);

  /** Whether an attribute is nominal and counts in the distance, if it is in the range. */
  protected final boolean isLabel(Attribute attribute) {
    return comparesLabels && attribute.isNominal();
  }

  @Override
  public synchronized double distance(Instance first, Instance second) {
    return ready().distance().applyAsDouble(sketch(first), sketch(second));
  }

  @Override
  public double distance(Instance first, Instance second, @Nullable PerformanceStats statistics) {
    return distance(first, second);
  }

  @Override
  public double distance(Instance first, Instance second, double cutOff) {
    return distance(first, second);
  }

  @Override
  public double distance(
      Instance first, Instance second, double cutOff, @Nullable PerformanceStats statistics) {
    return distance(first, second);
  }

  /** IBk announces each query here. */
  @Override
  public synchronized void update(Instance row) {
    forget(query);
    forget(row);
    query = row;
  }

  /** The search is over, and the caller may change its query. */
  @Override
  public synchronized void postProcessDistances(double[] distances) {
    forget(query);
    query = null;
  }

  @Override
  public synchronized void setInstances(Instances instances) {
    data = instances;
    measure = null;
  }

  @Override
  public @Nullable Instances getInstances() {
    return data;
  }

  @Override
  public void clean() {
    if (data != null) {
      setInstances(new Instances(data, 0));
    }
  }

  private Measure<S> ready() {
    if (data == null) {
      throw new IllegalStateException("The distance has no header yet: call setInstances first.");
    }
    if (measure == null) {
      measure = measure(data);
      known = new WeakHashMap<>();
    }
    return measure;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the values would cost as much as the sketch.
  private S sketch(Instance row) {
    Function<Instance, S> sketch = ready().sketch();
    if (row != query && row.dataset() != data) {
      return sketch.apply(row);
    }
    Object storage = StoredValues.storage(row);
    return requireNonNull(known)
        .compute(
            row,
            (any, last) ->
                last != null && last.storage() == storage
                    ? last
                    : new Known<>(storage, sketch.apply(row)))
        .sketch();
  }

  private void forget(@Nullable Instance row) {
    if (known != null) {
      known.remove(row);
    }
  }

  @Override
  public Map<String, String> optionTexts() {
    return options;
  }

  @Override
  public final synchronized void set(Setting<?> setting, Object value) {
    options.put(setting.name(), value.toString());
    measure = null;
  }

  private OptionList optionList() {
    return new OptionList(
        Stream.concat(ownSettings().stream(), Stream.of(FilterOptions.RANGE, FilterOptions.INVERT))
            .toList());
  }

  @Override
  public Enumeration<Option> listOptions() {
    return optionList().describe(Collections.emptyEnumeration());
  }

  @Override
  public synchronized void setOptions(String[] arguments) throws Exception {
    Map<String, String> parsed = optionList().parse(arguments);
    options.clear();
    options.putAll(parsed);
    OptionList.requireNoneLeft(arguments);
    measure = null;
  }

  @Override
  public String[] getOptions() {
    return optionList().format(options);
  }

  @Override
  public String getAttributeIndices() {
    return text(FilterOptions.RANGE);
  }

  @Override
  public void setAttributeIndices(String value) {
    set(FilterOptions.RANGE, value);
  }

  public String attributeIndicesTipText() {
    return "The attributes to compare. Strings, dates and the class are ignored.";
  }

  @Override
  public boolean getInvertSelection() {
    return Boolean.parseBoolean(text(FilterOptions.INVERT));
  }

  @Override
  public void setInvertSelection(boolean value) {
    set(FilterOptions.INVERT, value);
  }

  public String invertSelectionTipText() {
    return "Compare the attributes outside the range instead.";
  }
}
