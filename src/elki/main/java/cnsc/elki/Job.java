package cnsc.elki;

import cnsc.Absent;
import cnsc.Drift;
import cnsc.Encoding;
import cnsc.Guess;
import cnsc.Model;
import cnsc.Nominal;
import cnsc.Options;
import cnsc.Progress;
import cnsc.spi.Matching;
import cnsc.spi.Refusal;
import cnsc.spi.Remedy;
import cnsc.spi.Roles;
import cnsc.spi.Setting;
import cnsc.spi.WholeFile;
import cnsc.spi.guess.IdRule;
import elki.logging.Logging;
import elki.logging.progress.IndefiniteProgress;
import elki.logging.statistics.DoubleStatistic;
import elki.logging.statistics.LongStatistic;
import elki.utilities.exceptions.AbortException;
import elki.utilities.optionhandling.parameterization.Parameterization;
import elki.utilities.optionhandling.parameters.FileParameter.FileType;
import elki.utilities.optionhandling.parameters.Flag;
import elki.utilities.optionhandling.parameters.Parameter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the filter and the clustering share: their options, and a model that is fitted or loaded.
 *
 * @param options the values that were given, as text by name
 */
record Job(String prefix, Input input, Map<String, String> options) {
  static final String AUTHORS = "Fei Wang, Ping Li";
  static final String PAPER = "Compressed Nonnegative Sparse Coding";
  static final String VENUE = "IEEE International Conference on Data Mining (ICDM 2010)";

  private static final String NAMES_LOST =
      "ELKI's names for the attributes may be shifted, and the true ones cannot be read from the"
          + " input.";

  /** ELKI's labels are usually a class or names, so they are coded only on request. */
  private static final Setting<Nominal> NOMINAL = Roles.nominal(Nominal.PASS);

  private static final Map<String, String> REMEDIES =
      Remedy.spelt("NaN in the input", "-parser.labelIndices");

  private static final Logging LOG = Logging.getLogger(Job.class);
  private static final Setting<String> SAVE =
      Setting.text("save-model", "", "", "A file to which the fitted model is written.");
  private static final Setting<String> LOAD =
      Setting.text("load-model", "", "", "A model that any host saved. Nothing is fitted then.");

  private static final Setting<Boolean> OVERWRITE =
      Setting.toggle("overwrite", "", "Replace an existing model file.");
  private static final Setting<Boolean> ZERO_BASED =
      Setting.toggle(
          "zero-based",
          "",
          "Sparse text input counts attributes from 0, even if it lists no index 0.");

  static Job grab(Parameterization config, String prefix, List<Setting<?>> offered) {
    Map<String, String> options = new HashMap<>();
    BiConsumer<Setting<?>, Parameter<?>> grab =
        (setting, parameter) -> {
          if (config.grab(parameter)
              && !parameter.tookDefaultValue()
              && !(parameter instanceof Flag flag && flag.isFalse())) {
            options.put(setting.name(), parameter.getValueAsString());
          }
        };
    Stream.concat(offered.stream(), Stream.of(NOMINAL, ZERO_BASED))
        .forEach(setting -> grab.accept(setting, SettingParameter.of(prefix, setting)));
    grab.accept(LOAD, SettingParameter.file(prefix, LOAD, FileType.INPUT_FILE));
    grab.accept(SAVE, SettingParameter.file(prefix, SAVE, FileType.OUTPUT_FILE));
    grab.accept(OVERWRITE, SettingParameter.of(prefix, OVERWRITE));
    return new Job(prefix, Input.of(config), options);
  }

  boolean loadsModel() {
    return !value(LOAD).isEmpty();
  }

  Options fitOptions() {
    return Options.builder().set(Setting.ofFit(options)).build();
  }

  <T> T value(Setting<T> setting) {
    return setting.valueIn(options);
  }

  /** Refuses a value that was given for an option which the loaded model has settled otherwise. */
  void requireSaved(Setting<?> setting, String saved) {
    String given = options.getOrDefault(setting.name(), Setting.AUTO);
    if (!given.equals(Setting.AUTO) && !given.equals(saved)) {
      throw Refusal.format(
          "The option %s is %s, but the loaded model has %s: leave it out, or fit a new model.",
          setting, given, saved);
    }
  }

  /** Refuses options of the fit that the loaded model was not fitted with. */
  private void requireFitOf(Model saved) {
    if (value(Setting.ATOMS) != Setting.BEST_ATOMS) {
      requireSaved(Setting.ATOMS, String.valueOf(saved.size()));
    }
    List<Setting<?>> settled = new ArrayList<>(Setting.ALL);
    settled.removeAll(Setting.OF_OUTPUT);
    settled.removeAll(List.of(Setting.ATOMS, Setting.THREADS, Setting.SEED, Setting.IDS));
    settled.forEach(setting -> requireSaved(setting, setting.textIn(saved.options())));
  }

  /** What a filter or an algorithm does. */
  interface Work<T> {
    T call() throws IOException;
  }

  /** Runs a job that fits or loads a model, and saves the model of its result. */
  <T> T run(Work<T> work, Function<T, Model> modelOf) {
    String saveModel = value(SAVE);
    try {
      if (!saveModel.isEmpty()) {
        WholeFile.requireWritable(
            Path.of(saveModel),
            Stream.concat(input.file().stream(), Stream.of(Path.of(value(LOAD))))
                .toArray(Path[]::new));
        WholeFile.requireKind(Path.of(saveModel), WholeFile.Kind.MODEL);
        if (!value(OVERWRITE)) {
          WholeFile.requireNew(Path.of(saveModel), spell("overwrite"));
        }
      }
      T result = work.call();
      if (!saveModel.isEmpty()) {
        modelOf.apply(result).save(Path.of(saveModel));
      }
      return result;
    } catch (IOException | IllegalArgumentException e) {
      throw new AbortException(
          (e instanceof Refusal refusal ? refusal.spelt(this::spell) : e).getMessage(), e);
    }
  }

  /** Fits, with ELKI's log following. */
  <T> T fit(Function<Progress, T> fitting, Function<T, Model> modelOf) {
    IndefiniteProgress progress =
        LOG.isVerbose() ? new IndefiniteProgress("CNSC iterations", LOG) : null;
    T result = fitting.apply(iteration -> LOG.incrementProcessed(progress));
    LOG.setCompleted(progress);
    Model model = modelOf.apply(result);
    model.guesses().forEach(LOG::warning);
    model.warnings(this::spell).forEach(LOG::warning);
    LOG.statistics(new LongStatistic(prefix + ".iterations", model.history().size()));
    LOG.statistics(new DoubleStatistic(prefix + ".loss", model.loss()));
    LOG.verbose(model.summary(this::spell));
    return result;
  }

  /** The rows to fit. */
  Measurements rows(Data data) throws IOException {
    List<String> names = data.names();
    if (!value(SAVE).isEmpty()) {
      if (data.isSparseText()
          && !data.isTerms()
          && !value(ZERO_BASED)
          && data.columns().get(0).listsIndexZero()) {
        throw Refusal.format(
            "The input counts attributes from 0, which a later file may not show: set %s now, and"
                + " wherever the model is loaded.",
            ZERO_BASED);
      }
      if (names.isEmpty() && !data.reportedNames().isEmpty()) {
        LOG.warning(NAMES_LOST + " The saved model takes its attributes by position.");
      }
    }
    return Measurements.toFit(cells(data, names, value(NOMINAL) == Nominal.CODE, 0), idRule(data));
  }

  /** A word's counts are no ids, even if the word is "id". */
  private IdRule idRule(Data data) {
    return IdRule.of(data.isTerms() ? Guess.NONE : value(Setting.IDS), false);
  }

  private VectorTable cells(Data data, List<String> names, boolean withLabels, int modelWidth)
      throws IOException {
    if (data.columns().isEmpty() && (!withLabels || data.labels().isEmpty())) {
      throw Refusal.format(
          "There is no column of numeric vectors to code: check the parser and earlier filters, or"
              + " code the labels with %s code.",
          NOMINAL);
    }
    if (withLabels && names.isEmpty() && !data.columns().isEmpty()) {
      throw new IllegalArgumentException(
          "Labels are coded by their names: give -dbc.in a file whose header has one distinct name"
              + " for each column.");
    }
    return new VectorTable(
        data, names, withLabels ? data.namedLabels() : Map.of(), value(ZERO_BASED), modelWidth);
  }

  /** Rows, and their codes. */
  record Coded(Measurements rows, Encoding encoding) {}

  /** Encodes with the saved model. */
  Coded load(Data data) throws IOException {
    Model saved = Model.load(Path.of(value(LOAD)));
    requireFitOf(saved);
    // A word that a file of terms does not list has the count 0.
    Model model = (data.isTerms() ? saved.with(Absent.ZERO) : saved).with(options);
    List<String> names = data.namesFor(model);
    if (data.isTerms() && (names.isEmpty() || !model.hasNames())) {
      throw new IllegalArgumentException(
          "TermFrequencyParser numbers its terms anew in each file, so they are found by name: load"
              + " a model that has names, and give -dbc.in a file whose terms no filter drops.");
    }
    if (model.hasNames() && names.isEmpty() && !data.reportedNames().isEmpty()) {
      throw new IllegalArgumentException(
          NAMES_LOST
              + " The model needs them: give -dbc.in a file whose header has one distinct name for"
              + " each column, in quotes if it holds a space.");
    }
    // The indicators of a model may also be among the numbers, as NominalToBinary makes them.
    boolean withLabels =
        !data.labels().isEmpty()
            && model.schema().attributes().stream().anyMatch(a -> a.isCoded() && a.isNominal())
            && !Set.copyOf(names).containsAll(model.attributeNames());
    VectorTable cells = cells(data, names, withLabels, model.attributes());
    if (model.hasNames() != cells.attributes().hasNames()) {
      LOG.warning(Matching.BY_POSITION);
    }
    Measurements rows = Measurements.toEncode(cells, model, idRule(data));
    rows.roles().guesses().forEach(LOG::warning);
    long unknown = rows.unknown();
    if (unknown > 0) {
      LOG.warning("The model does not know " + unknown + " of the attributes, which are left out.");
    }
    Encoding encoding = model.encoding(rows.rows(), value(Setting.THREADS));
    Drift.of(model).check(rows.rows()).ifPresent(LOG::warning);
    return new Coded(rows, encoding);
  }

  private String spell(String option) {
    return REMEDIES.getOrDefault(option, "-" + prefix + "." + option);
  }
}
