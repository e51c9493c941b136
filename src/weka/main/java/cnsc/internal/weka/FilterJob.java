package cnsc.internal.weka;

import static cnsc.internal.weka.OptionList.value;

import cnsc.Cnsc;
import cnsc.Encoding;
import cnsc.Model;
import cnsc.Options;
import cnsc.Progress;
import cnsc.Rows;
import cnsc.Sweep;
import cnsc.internal.host.Choices;
import cnsc.internal.host.Matching;
import cnsc.internal.host.Naming;
import cnsc.internal.host.NumberList;
import cnsc.internal.host.Setting;
import cnsc.internal.host.WholeFile;
import cnsc.internal.output.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import weka.core.Environment;
import weka.core.Instances;

/** What the filter's options ask for: a model fitted or loaded, and the files written from it. */
public final class FilterJob {
  private static final OptionList OPTIONS = FilterOptions.ALL;

  private final Map<String, String> options;
  private final Environment environment;

  /** Checks the options. File names may hold the environment's variables. */
  public FilterJob(Map<String, String> options, Environment environment) {
    this.options = Map.copyOf(options);
    this.environment = environment;
    OPTIONS.inOwnWords(
        () -> {
          Outputs.requireCodes(value(Outputs.EMIT, options), value(Outputs.COSINE, options));
          // The dictionary is read, and checked with the extra atoms, when the fit starts.
          return fitOptions().extraAtoms(0).build();
        });
  }

  /** A model in words, with the options called as the filter calls them. */
  public static String summary(Model model) {
    return model.summary(OPTIONS::spell);
  }

  int threads() {
    return value(Setting.THREADS, options);
  }

  /** How rows of this header come out, if these attributes are coded with atoms of these names. */
  Output output(Instances header, Selection coded, List<String> atoms) {
    return switch (value(Outputs.EMIT, options)) {
      case CODES -> CodesOutput.of(header, coded, atoms, value(Outputs.COSINE, options));
      case REBUILT -> new RebuiltOutput(header, coded, false);
      case RESIDUAL -> new RebuiltOutput(header, coded, true);
    };
  }

  /** The header that rows of this one will come out with. Nothing is fitted or written. */
  public Instances outputHeader(Instances header) throws Exception {
    return loadsModel() || updates()
        ? new Coder(saved(), header, this).header()
        : outputOfFit(header, select(header)).header();
  }

  /** Whether {@link #outputHeader} is final, and does not depend on what the fit finds. */
  public boolean knowsHeader() {
    return loadsModel()
        || (value(Setting.DICTIONARY, options).isEmpty()
            && value(Setting.NAMES, options) == Choices.Names.NUMBERS);
  }

  /** Whether a saved model is used as it is. */
  public boolean loadsModel() {
    return !value(FilterOptions.LOAD_MODEL, options).isEmpty() && !updates();
  }

  private boolean updates() {
    return value(FilterOptions.UPDATE, options);
  }

  /** The attributes that a fit would code. */
  public Selection select(Instances header) {
    return Selection.numeric(
        header, value(FilterOptions.RANGE, options), value(FilterOptions.INVERT, options));
  }

  /** The attributes that a model codes. */
  public Selection select(Instances header, Model model) {
    return OPTIONS.inOwnWords(
        () ->
            Selection.matching(
                header,
                model,
                value(FilterOptions.RANGE, options),
                value(FilterOptions.INVERT, options)));
  }

  /** Opens the saved model, checks it against a header, and writes what was asked for. */
  public Model load(Instances header, Consumer<String> warn) throws Exception {
    requireWritable();
    Model model = saved();
    if (!model.hasNames()) {
      warn.accept(Matching.BY_POSITION);
    }
    HeaderWarnings.uncodedNumbers(header, select(header, model)).forEach(warn);
    write(model);
    return model;
  }

  /** Fits a model and writes what was asked for. An existing file is refused before the fit. */
  public Encoding fit(Instances data, Progress progress, Consumer<String> warn) throws Exception {
    requireWritable();
    if (updates()) {
      return update(data, progress, warn);
    }
    Options.Builder fitting = fitOptions();
    for (Path initial : files(FilterOptions.INITIAL_ATOMS)) {
      fitting.startFrom(AtomFiles.read(initial));
    }
    for (Path known : files(Setting.DICTIONARY)) {
      fitting.dictionary(AtomFiles.dictionary(known));
    }
    Selection coded = select(data);
    Rows rows = coded.rows(data, outputOfFit(data, coded).bytes(data));
    Encoding encoding =
        OPTIONS.inOwnWords(() -> Cnsc.fitAndEncode(rows, fitting.build(), progress));
    HeaderWarnings.numbersAsLabels(data).forEach(warn);
    encoding.model().warnings(OPTIONS::spell).forEach(warn);
    write(encoding.model());
    return encoding;
  }

  private Encoding update(Instances data, Progress progress, Consumer<String> warn)
      throws Exception {
    Model old = saved();
    Selection coded = select(data, old);
    HeaderWarnings.uncodedNumbers(data, coded).forEach(warn);
    Model model =
        OPTIONS.inOwnWords(
            () ->
                Cnsc.update(
                    old, coded.rows(data), value(Setting.FORGET, options), threads(), progress));
    write(model);
    return model.encoding(coded.rows(data), threads());
  }

  /** Scores the numbers of atoms in a list such as 2-8,10. */
  public Sweep sweep(Instances data, String atoms, Consumer<Sweep> soFar) {
    return OPTIONS.inOwnWords(
        () ->
            Cnsc.sweep(
                select(data).rows(data),
                fitOptions().extraAtoms(0).build(),
                soFar,
                NumberList.ofAtoms(atoms)));
  }

  /** The files that it reads. */
  List<Path> inputs() throws Exception {
    return files(FilterOptions.LOAD_MODEL, FilterOptions.INITIAL_ATOMS, Setting.DICTIONARY);
  }

  /** The files that it writes. */
  List<Path> outputs() throws Exception {
    return files(FilterOptions.SAVE_MODEL, FilterOptions.EXPORT_ATOMS);
  }

  private Options.Builder fitOptions() {
    return Options.builder().set(Setting.ofFit(options));
  }

  private Output outputOfFit(Instances header, Selection coded) {
    return output(header, coded, Naming.atoms(value(Setting.ATOMS, options)));
  }

  private Model saved() throws Exception {
    if (files(FilterOptions.LOAD_MODEL).isEmpty()) {
      throw new IllegalArgumentException("The option -update needs a model: set -load-model.");
    }
    return load(files(FilterOptions.LOAD_MODEL).get(0));
  }

  /** Opens a model, under the options for its output. */
  public Model load(Path file) throws IOException {
    Model model = Model.load(file);
    return OPTIONS.inOwnWords(() -> model.with(options));
  }

  /**
   * A model may replace the one that was loaded, and atoms the initial ones, but not each other.
   */
  private void requireWritable() throws Exception {
    for (Path model : files(FilterOptions.SAVE_MODEL)) {
      WholeFile.requireWritable(
          model,
          files(FilterOptions.EXPORT_ATOMS, FilterOptions.INITIAL_ATOMS, Setting.DICTIONARY)
              .toArray(Path[]::new));
    }
    for (Path atoms : files(FilterOptions.EXPORT_ATOMS)) {
      WholeFile.requireWritable(
          atoms, files(FilterOptions.LOAD_MODEL, Setting.DICTIONARY).toArray(Path[]::new));
    }
    for (Path file : value(FilterOptions.OVERWRITE, options) ? List.<Path>of() : outputs()) {
      WholeFile.requireNew(file, "-overwrite");
    }
  }

  private void write(Model model) throws Exception {
    for (Path file : files(FilterOptions.SAVE_MODEL)) {
      model.save(file);
    }
    for (Path file : files(FilterOptions.EXPORT_ATOMS)) {
      AtomFiles.write(model, file);
    }
  }

  /** The files that these options name, as far as they are set. */
  private List<Path> files(Setting<?>... settings) throws Exception {
    List<Path> files = new ArrayList<>();
    for (Setting<?> setting : settings) {
      if (!setting.textIn(options).isEmpty()) {
        files.add(Path.of(environment.substitute(setting.textIn(options))));
      }
    }
    return files;
  }
}
