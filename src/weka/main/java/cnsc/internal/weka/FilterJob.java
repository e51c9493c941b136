package cnsc.internal.weka;

import static cnsc.internal.weka.OptionList.value;
import static java.util.Objects.requireNonNull;

import cnsc.internal.fit.Fit;
import cnsc.internal.fit.Listener;
import cnsc.internal.io.WholeFile;
import cnsc.internal.model.FittedModel;
import cnsc.internal.model.ModelFile;
import cnsc.internal.options.Setting;
import cnsc.internal.options.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weka.core.Environment;
import weka.core.Instances;

/** What the filter's options ask for: a model fitted or loaded, and the files written from it. */
public final class FilterJob {
  private final Map<String, String> options;
  private final Environment environment;
  private final Settings settings;

  /** Checks the options. File names may hold the environment's variables. */
  public FilterJob(Map<String, String> options, Environment environment) {
    this.options = Map.copyOf(options);
    this.environment = environment;
    settings = OptionList.fitSettings(options);
  }

  public Settings settings() {
    return settings;
  }

  /** How rows of this header come out, if these attributes are coded with so many atoms. */
  public Output output(Instances header, Selection coded, int atoms) {
    return switch (value(FilterOptions.EMIT, options)) {
      case CODES -> new CodesOutput(new PassThrough(header, coded, atoms));
      case REBUILT -> new RebuiltOutput(header, coded, false);
      case RESIDUAL -> new RebuiltOutput(header, coded, true);
    };
  }

  /** The header that rows of this one will come out with. Nothing is fitted or written. */
  public Instances outputHeader(Instances header) throws Exception {
    Path saved = file(FilterOptions.LOAD_MODEL);
    return saved == null
        ? output(header, select(header), settings.get(Setting.ATOMS)).header()
        : new Coder(ModelFile.read(saved), header, this).header();
  }

  public boolean loadsModel() {
    return !value(FilterOptions.LOAD_MODEL, options).isEmpty();
  }

  /** The attributes that a fit would code. */
  public Selection select(Instances header) {
    return Selection.numeric(
        header, value(FilterOptions.RANGE, options), value(FilterOptions.INVERT, options));
  }

  /** The attributes that a model codes. */
  public Selection select(Instances header, FittedModel model) {
    return Selection.matching(
        header,
        model.dictionary().preparation(),
        value(FilterOptions.RANGE, options),
        value(FilterOptions.INVERT, options));
  }

  /** Opens the saved model, checks it against a header, and writes what was asked for. */
  public FittedModel load(Instances header, Consumer<String> warn) throws Exception {
    requireWritable();
    FittedModel model = ModelFile.read(requireNonNull(file(FilterOptions.LOAD_MODEL)));
    HeaderWarnings.uncodedNumbers(header, select(header, model)).forEach(warn);
    write(model);
    return model;
  }

  /** Fits a model and writes what was asked for. An existing file is refused before the fit. */
  public Fit fit(Instances data, Listener listener, Consumer<String> warn) throws Exception {
    requireWritable();
    Path initial = file(FilterOptions.INITIAL_ATOMS);
    Fit fit =
        Fit.run(
            select(data).table(data),
            settings,
            initial == null ? null : AtomFiles.read(initial),
            listener);
    HeaderWarnings.numbersAsLabels(data).forEach(warn);
    fit.model().report().warnings().forEach(warn);
    write(fit.model());
    return fit;
  }

  private void requireWritable() throws Exception {
    Set<Path> places = new HashSet<>();
    for (Setting<String> output : List.of(FilterOptions.SAVE_MODEL, FilterOptions.EXPORT_ATOMS)) {
      Path file = file(output);
      if (file != null) {
        WholeFile.requireWritable(file, value(FilterOptions.OVERWRITE, options), "-overwrite");
        if (!places.add(file.toAbsolutePath().normalize())) {
          throw new IOException(
              "The model and the atoms would both go to '" + file + "': name two files.");
        }
      }
    }
  }

  private void write(FittedModel model) throws Exception {
    Path modelFile = file(FilterOptions.SAVE_MODEL);
    if (modelFile != null) {
      ModelFile.write(model, modelFile);
    }
    Path atomsFile = file(FilterOptions.EXPORT_ATOMS);
    if (atomsFile != null) {
      AtomFiles.write(model.dictionary(), atomsFile);
    }
  }

  private @Nullable Path file(Setting<String> setting) throws Exception {
    String name = value(setting, options);
    return name.isEmpty() ? null : Path.of(environment.substitute(name));
  }
}
